"""The Screen class: a program's printed text, with methods that interpret its prompts."""

import re
from functools import lru_cache

from grader.checks.dialogue import menu_keys
from grader.checks.dialogue.menu_keys import JOINER, PROMPT_LENGTH

_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]{0,200}(\x07|\x1b\\)|[(-+].|[0-~])")
_COMPLAINT = re.compile(r"(?i)\W*(invalid|error|sorry|unknown|bad |not an? |that|try again|must )")
_PAUSE = re.compile(
    r"(?i)\b(press|hit|tap|push)\W+(the )?\W?(enter|return|any)\b"
    r"|\b(enter|return|intro|entrée|eingabe\w*)\W* (para|pour|per|zum|um|drücken)\b"
    r"|\b(enter|return)\W* to (continue|start|begin|go|play|proceed|exit|close)"
    r"|[\[(<](enter|return|intro)[\])>]\W*$"
)
_OFFERS_DEFAULT = re.compile(r"(?i)default|\bor\b|\bfor\b.*\d|\bto (use|keep|accept|skip)\b")
_NAME = re.compile(r"(?i)\b(your|player'?s?|user) ?name\b|^\W*name\W*$|call you|who is playing")
_YES_OR_NO = re.compile(
    rf"(?i)\b(y|yes|s|s[ií]|sim|j|ja|o|oui){JOINER}(n|no|nein|non|não)\b"
    r"|\W(y)\Wes\b.*\W(n)\Wo\b"
)
_BETTER_DECLINED = re.compile(
    r"(?i)again|another (game|round|puzzle)|new game|instruction|rules|help|hint|tutorial|colou?r"
    r"|debug|verbose|save|load|default|classic|standard|give up|how to"
)


class Screen(str):
    """Printed text, without its colours, cursor movements and carriage returns."""

    def __new__(cls, text: str) -> "Screen":
        if "\x1b" in text:
            text = _ESCAPES.sub("", text)
        return super().__new__(cls, text.replace("\r\n", "\n").replace("\r", "\n"))

    def question(self) -> str:
        """Return the last line with a word on it, and whatever follows, such as a bare `> `."""
        return _question(self[-PROMPT_LENGTH:])

    def asks_again(self, before: "Screen") -> bool:
        """Return whether this screen rejects the answer that was given to the earlier screen."""
        asked, now = before.question(), self.question()
        if not re.search(r"\w", asked):
            return False
        old_lines = set(before[-PROMPT_LENGTH:].split("\n"))
        new_lines = set(self[-PROMPT_LENGTH:].split("\n")) - old_lines
        if now == asked:
            return not any(line.rstrip().endswith(("?", ":")) for line in new_lines)
        return len(new_lines) <= 2 and bool(_COMPLAINT.match(now))

    def keys_for(self, *options: str) -> list[str] | None:
        """Return what the prompt says to type for each option, or None if it does not say.

        Each option is a regular expression that matches the option's word.
        """
        keys = menu_keys.keys_for(self[-PROMPT_LENGTH:], options)
        # The list is cached, so the caller gets a copy.
        return None if keys is None else list(keys)

    def offered(self) -> list[str]:
        """Return the short answers that the prompt seems to offer, whatever they mean."""
        return menu_keys.offered(self[-PROMPT_LENGTH:])

    def yes_and_no(self) -> list[str]:
        """Return what to type for yes and for no, or an empty list for any other question."""
        found = _YES_OR_NO.search(self.question())
        if found is None:
            if not re.search(r"(?i)\b(yes|no)\b", self.question()):
                return []
            recent = "\n".join(self[-PROMPT_LENGTH:].split("\n")[-4:])
            return menu_keys.keys_for(recent, ("yes", "no")) or []
        yes, no = filter(None, found.groups())
        # Capitals in y/N mark the default, and do not ask for a capital.
        return [yes, no] if yes[0].isupper() == no[0].isupper() else [yes.lower(), no.lower()]

    def answers_to_aside(self) -> list[str]:
        """Return answers to a side question, such as "press Enter", or none for any other."""
        asked = self.question()
        if pair := self.yes_and_no():
            return pair[::-1] if _BETTER_DECLINED.search(asked) else pair
        if _PAUSE.search(asked) and not _OFFERS_DEFAULT.search(asked):
            return [""]
        if _NAME.search(asked):
            return ["Sam"]
        return ["", "7"] if re.search(r"(?i)\bseed\b", asked) else []


@lru_cache(maxsize=256)
def _question(text: str) -> str:
    lines = text.rstrip().split("\n")
    for index in reversed(range(len(lines))):
        if re.search(r"[^\W\d_]{2}", lines[index]):
            return "\n".join(lines[index:]).strip()
    return lines[-1].strip()
