"""Documents of any Unicode, salted with the words that candidates are made of."""

from hypothesis import strategies as st

from skimlight.document import Document, Section

WORDS = st.sampled_from(
    [
        "glacier",
        "Ice Sheets",
        "the",
        "of",
        "(",
        ")",
        "MRI",
        "'s",
        ".",
        "C++",
        "U.S.",
        "🌍",
        "İzmir",
        "\u00ad",
        "ICE SHEETS MELTED",
    ]
)
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=8)
TEXT = st.lists(st.one_of(WORDS, st.just(" "), st.just(" "), ANY_TEXT), max_size=30).map("".join)
DOCUMENTS = st.builds(
    Document,
    st.lists(
        st.builds(Section, st.lists(TEXT, max_size=3).map(tuple), TEXT, st.integers(1, 4)), max_size=3
    ).map(tuple),
    TEXT,
)
