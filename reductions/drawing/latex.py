"""Text for LaTeX, in ASCII. It needs only amssymb, and works in any engine and font encoding."""

import re
import unicodedata
from itertools import groupby

_TEXT = {
    **{c: f"\\{c}" for c in "#%&_"},
    **{c: f"{{{c}}}" for c in "[]*-"},  # no optional argument, star or dash by accident
    **{"^": r"\^{}", "~": r"\~{}", "`": r"\`{}", '"': "{''}", "'": "{'}"},
    **{"‘": "{`}", "’": "{'}", "“": "{``}", "”": "{''}", "«": "{``}", "»": "{''}"},
    **{"–": "{--}", "—": "{---}", "…": r"\dots{}", "§": r"\S{}"},
    **{"ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "ł": r"\l{}", "Ł": r"\L{}", "ı": r"\i{}"},
    **{"æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}"},
}
_COMMANDS = """
    \\backslash {{ }} $$ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ≪ll ≫gg ±pm ∓mp ×times ÷div ·cdot ⋅cdot
    ∘circ ∞infty √surd ∑sum ∏prod ∫int ∂partial ∇nabla ∈in ∉notin ∋ni ⊂subset ⊆subseteq ⊃supset
    ⊇supseteq ∪cup ∩cap ∖setminus ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee ⊕oplus ⊗otimes ⊤top
    ⊥bot →to ←leftarrow ↔leftrightarrow ↦mapsto ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow ⟨langle
    ⟩rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖| ∣mid ℓell ⋯cdots εvarepsilon ϵepsilon φvarphi ϕphi
    αalpha βbeta γgamma δdelta ζzeta ηeta θtheta ιiota κkappa λlambda μmu µmu νnu ξxi πpi ρrho
    σsigma ςvarsigma τtau υupsilon χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma
    ΥUpsilon ΦPhi ΨPsi ΩOmega ∎blacksquare ✓checkmark ≲lesssim ≳gtrsim ≺prec ≻succ ⪯preceq
    ⪰succeq ≅cong ≃simeq ∝propto ⊊subsetneq ⊢vdash ⊨models •bullet ↑uparrow ↓downarrow ∗ast
"""
_MATH = {
    **{word[0]: f"\\{word[1:]}" for word in _COMMANDS.split()},
    **{"<": "<", ">": ">", "|": "|", "−": "-", "′": "{}'", "°": r"{}^\circ", "⁄": "/"},
    **dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)),
    **{c: rf"\mathbb{{{letter}}}" for c, letter in zip("ℕℤℚℝℂ", "NZQRC", strict=True)},
    "$": r"\mbox{\char36}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307", "`'^~=u.", strict=True))
_ACCENTS |= dict(zip("\u0308\u030a\u030b\u030c\u0327", '"rHvc', strict=True))
_SCRIPTS = {"<sub>": "textsubscript", "<super>": "textsuperscript"}


def _letter(c: str) -> str:
    if c in _MATH:
        return f"${{{_MATH[c]}}}$"
    if c in _TEXT or c.isspace() or " " <= c <= "~":
        return " " if c.isspace() else _TEXT.get(c, c)
    base, *marks = list(unicodedata.normalize("NFD", c))
    if marks and base.isascii() and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            base = f"\\{_ACCENTS[mark]}{{{base}}}"
        return base
    if (plain := unicodedata.normalize("NFKC", c)) != c:
        return "".join(map(_letter, plain))
    return f"{{[}}U+{ord(c):04X}{{]}}"


def _script(c: str) -> str | None:
    return _SCRIPTS.get(unicodedata.decomposition(c).partition(" ")[0])


def escaped(text: object) -> str:
    r"""Nothing in the text can act as a command. A letter that TeX lacks is given by its number.

    >>> print(escaped("50% of x₁₂ ≤ é"))
    50\% of x\textsubscript{12} ${\le}$ \'{e}
    """
    # TeX breaks lines only at spaces, and reads only so long a line.
    words = re.sub(r"(\S{40})(?=\S)", "\\1\u200b", unicodedata.normalize("NFC", str(text)))
    parts = []
    for script, run in groupby(words, _script):
        letters = "".join(
            "\\hfil\\allowbreak\\hfilneg%\n" if c == "\u200b" else _letter(c) for c in run
        )
        parts.append(letters if script is None else f"\\{script}{{{letters}}}")
    return re.sub(r"(.{200}\S*) ", "\\1\n", re.sub(" +", " ", "".join(parts)))


def document(body: str) -> str:
    r"""A file that compiles alone, and that a paper can also \input."""
    return rf"""% Compile this file, or \input it in a paper that has \usepackage{{amssymb,tikz}}.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\reductionsend{{}}
\else
  \documentclass{{article}}
  \usepackage{{amssymb,tikz}}
  \def\reductionsend{{\end{{document}}}}
  \begin{{document}}
\fi
{body}
\reductionsend
"""
