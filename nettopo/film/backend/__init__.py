"""What connects a Lesson to Manim and to the video file."""
