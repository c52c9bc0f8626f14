"""Numbers, Latin letters and tanh in Russian, each in the case that the words around it call for."""

import re

from num2words import num2words

NOMINATIVE, GENITIVE, DATIVE, ACCUSATIVE, INSTRUMENTAL, PREPOSITIONAL = range(6)
CASES = "ngdaip"  # as num2words names them
GOVERNED = {
    **dict.fromkeys("из от до у без для около после вместо меньше больше менее более график помощью".split(), GENITIVE),
    **dict.fromkeys("к равен равна равно равны".split(), DATIVE),
    **dict.fromkeys("за через в на по".split(), ACCUSATIVE),
    **dict.fromkeys("с со между над под перед".split(), INSTRUMENTAL),
    **dict.fromkeys("о об при".split(), PREPOSITIONAL),
}
PLURAL_ENDINGS = {"(ах|ях)": PREPOSITIONAL, "(ами|ями)": INSTRUMENTAL, "(ам|ям)": DATIVE}
TANH = "ий тангенс|ого тангенса|ому тангенсу|ий тангенс|им тангенсом|ом тангенсе".split("|")
ONE = "один единицы единице единицу единицей единице".split()  # when it counts nothing
PERCENT = (
    "процент процента проценту процент процентом проценте".split(),
    "процентов процентов процентам процентов процентами процентах".split(),
)
PART_ENDINGS = ("ая ой ой ую ой ой".split(), "ых ых ым ых ыми ых".split())
PARTS = ("цел", "десят", "сот", "тысячн", "десятитысячн", "стотысячн", "миллионн")
LETTERS = "а бэ цэ дэ е эф же аш и жи ка эль эм эн о пэ ку эр эс тэ у вэ дубль-вэ икс игрек зет".split()
NUMBER = re.compile(r"(?<![\d,])(\d{1,3}(?: \d{3})+(?!\d)|\d{1,15})(?:,(\d{1,6}))?(?!\d)( ?%|-(?=мерн))?")


def words_around(found: re.Match[str]) -> tuple[list[str], list[str]]:
    """Up to the nearest punctuation, without a sign."""
    before = re.split(r"[.,;:?!()—«»]", found.string[: found.start()])[-1]
    after = re.split(r"[.,;:?!()—«»]", found.string[found.end() :])[0]
    return [word for word in before.lower().split() if word not in ("минус", "плюс")], after.lower().split()


def case_of(before: list[str], after: list[str], is_share: bool = False) -> int:
    if before[-1:] == ["на"] and is_share and before[-2:-1] != ["чем"]:
        return PREPOSITIONAL  # застревает на 88%, but больше чем на 8%
    if before[-1:] == ["и"] and "между" in before[-4:]:
        return INSTRUMENTAL
    counted = next((word for word in after[:2] if not re.search("(ых|их|ыми|ими|ым|им)$", word)), "")
    endings = (case for ending, case in PLURAL_ENDINGS.items() if re.search(rf"\w\w{ending}$", counted))
    return next(endings, GOVERNED.get(before[-1], NOMINATIVE) if before else NOMINATIVE)


def ends_in(count: int, *digits: int) -> bool:
    return count % 10 in digits and count % 100 // 10 != 1


def cardinal(count: int, case: int, gender: str = "m") -> str:
    return (
        num2words(count, lang="ru", case=CASES[case], gender=gender, animate=False)
        .replace("ноля", "нуля")
        .replace("нолю", "нулю")
    )


def fraction(whole: int, digits: str, case: int) -> str:
    pieces = ((whole, PARTS[0]), (int(digits), PARTS[len(digits)]))
    return " ".join(
        f"{cardinal(count, case, 'f')} {stem}{PART_ENDINGS[not ends_in(count, 1)][case]}" for count, stem in pieces
    )


def number(found: re.Match[str]) -> str:
    whole, digits, suffix = int(found[1].replace(" ", "")), (found[2] or "").rstrip("0"), (found[3] or "").strip()
    before, after = words_around(found)
    case = case_of(before, after, is_share=suffix == "%")
    if suffix == "-":  # 784-мерный is one word
        stem = cardinal(whole, GENITIVE).replace("одного", "одно").replace("одной", "одно")
        return re.sub(r"\b(девяно)?ста\b", r"\1сто", stem).replace(" ", "")
    if digits:
        return f" {fraction(whole, digits, case)}{' процента' * bool(suffix)} "
    if suffix:
        is_paucal = ends_in(whole, 2, 3, 4) and case in (NOMINATIVE, ACCUSATIVE)
        return f" {cardinal(whole, case)} {'процента' if is_paucal else PERCENT[not ends_in(whole, 1)][case]} "
    if after[:1] == ["d"]:
        return f" {cardinal(whole, NOMINATIVE)} "
    noun = after[0] if after and len(after[0]) > 3 and after[0] not in ("минус", "плюс") else ""
    if whole == 1 and not noun:
        return f" {ONE[case]} "
    is_feminine = re.search("(ы|и)$" if ends_in(whole, 2) else "(а|я|у|ой|ы|ке)$", noun)
    return f" {cardinal(whole, case, 'f' if is_feminine else 'm')} "


def tanh(found: re.Match[str]) -> str:
    return "гиперболическ" + TANH[case_of(words_around(found)[0], [])]


def in_words(text: str) -> str:
    text = NUMBER.sub(number, re.sub(r"(?i)\btanh\b", tanh, text))
    return re.sub(r"\b[A-Za-z]\b", lambda found: LETTERS[ord(found[0].lower()) - ord("a")], text)
