from nettopo.cli import main

main()
