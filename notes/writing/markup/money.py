"""Tells a price's dollar sign from one that opens a formula. frontend/editor/spans.ts has the same pattern."""

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏЀ-ӿぁ-鿿]"
_WORD = rf"(?<!{_LETTER})(?!(?:log|ln|lg|exp|mod|div|sin|cos|tan|max|min|choose)\b){_LETTER}{{2,40}}"
_AMOUNT = r"[0-9][0-9.,]{0,20}(?:[kKMB]|bn)?"
# Only Chinese and Japanese put no space before it, and $2CO2$ is a formula.
_SECOND_PRICE = rf"(?:[ \n,;:.(~≈，]{{1,3}}|(?<=[ぁ-鿿]))(?:{_AMOUNT}[-–])?{_AMOUNT}"
_KINDS = (
    r"(?<=[0-9A-Zk]\$)(?:[,.;:!?]\s|[，。、])",  # 5$, or 6$
    rf"(?:(?<=[0-9]\$)|(?<=[0-9][kKMB]\$))[-–—~] ?{_AMOUNT}\$",  # 5$-6$, but not rank$-1$
    r"(?<=[A-Z]\$)[0-9][^$]*?[\s/–—-]",  # US$5 or 6$
    # $5 or 6$; $5 or R$ 6; $5 a top-$k$
    rf"[0-9][^$]*?{_WORD}(?:{_SECOND_PRICE}|[ ,(]+[A-Z]{{1,3}}(?=\$ ?[0-9)])|-)\$",
)
# Matches at a price's dollar sign, unless something that only TeX has stands between it and the next.
PRICE = rf"\$(?=[^$\\_^{{}}=<>]{{1,400}}\$)(?:{'|'.join(_KINDS)})"
