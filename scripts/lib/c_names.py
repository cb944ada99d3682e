"""Renames what a piece of C declares at file scope, so that several copies can share a file.

It knows only as much of C as core's kernels use. A name that it misses is declared twice, which the
compiler reports.
"""

from __future__ import annotations

import re
from typing import Iterator, NamedTuple

TOKEN = re.compile(
    r"""(?P<skipped> /\*.*?\*/ | "(?:\\.|[^"\\])*" | ^\#\s*include[^\n]* | \d[\w.]* | \\\n )
      | (?P<directive> ^\#\s*\w+ ) | (?P<name> [A-Za-z_]\w* ) | -> | [^ \t]""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
TAG_WORDS = ("struct", "union", "enum")
PRIVATE_WORDS = ("static", "INLINE", "typedef")
NOT_DECLARED = ("KERNEL", "__attribute__", "_Alignas")


class Name(NamedTuple):
    text: str
    end: int
    # "tag", "member" or "ordinary", which C keeps apart, or "pasted" into a name by KERNEL.
    space: str
    is_declared: bool  # here, at file scope, and for this file alone


class Token(NamedTuple):
    text: str
    end: int
    is_name: bool
    in_directive: bool


def tokens_of(source: str) -> Iterator[Token]:
    in_directive = False
    for match in TOKEN.finditer(source):
        in_directive = match.lastgroup == "directive" or (in_directive and match[0] != "\n")
        if match.lastgroup != "skipped" and match[0] != "\n":
            yield Token(match[0], match.end(), match.lastgroup == "name", in_directive)


def names_of(source: str) -> Iterator[Name]:
    blank = Token("", 0, False, False)
    tokens = [blank, blank, *tokens_of(source), blank]
    brackets: list[str] = []  # those that are open: "(", "{", or the word before a type's "{"
    is_private = False  # the declaration that is being read
    for earlier, before, token, after in zip(tokens, tokens[1:], tokens[2:], tokens[3:]):
        if token.is_name:
            in_braces = next((b for b in reversed(brackets) if b != "("), "")
            if before.text in TAG_WORDS:
                space, is_declared = "tag", after.text == "{" and "{" not in brackets
            elif (earlier.text, before.text) == ("KERNEL", "("):
                space, is_declared = "pasted", False
            elif before.text in (".", "->") or (
                in_braces in ("struct", "union")
                and brackets[-1:] != ["["]
                and after.text in (",", ";", "[", ")")
                and before.text != "("
            ):
                space, is_declared = "member", False
            elif brackets == ["enum"]:
                space, is_declared = "ordinary", before.text in ("{", ",")
            else:
                ends_type = after.text in ("(", "[", "=", ";", ",", "__attribute__")
                space = "ordinary"
                is_declared = is_private and not brackets and ends_type and before.text != "="
            is_declared = is_declared and not token.in_directive and token.text not in NOT_DECLARED
            yield Name(token.text, token.end, space, is_declared)

        if token.in_directive:
            continue
        if token.text in ("(", "[", "{"):
            words = [t.text for t in (earlier, before) if t.text in TAG_WORDS]
            names_type = token.text == "{" and words and before.is_name
            brackets.append(words[-1] if names_type else token.text)
        elif token.text in (")", "]", "}"):
            is_private &= brackets.pop() != "{" or bool(brackets)
        elif not brackets:
            is_private = token.text in PRIVATE_WORDS or (is_private and token.text != ";")


def add_suffix(source: str, suffix: str) -> str:
    names = list(names_of(source))
    declared = {(name.space, name.text) for name in names if name.is_declared}
    ends = [name.end for name in names if (name.space, name.text) in declared]
    return suffix.join(source[a:b] for a, b in zip([0, *ends], [*ends, len(source)]))
