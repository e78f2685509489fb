"""A short science primer. Each chapter's key terms are marked *so*, once."""

import re

CHAPTERS = {
    "How plants feed": """
        A plant left in a dark cupboard for a week turns pale, as many children discover at school. It needs
        light for *photosynthesis*, the process by which a leaf makes sugar from water and *carbon dioxide*.
        Photosynthesis takes place in the *chloroplast*, where a green pigment called *chlorophyll* absorbs
        light. A gardener sees only the result. Carbon dioxide enters through the *stomata*, which close on
        a hot afternoon. In the chloroplast, the *Calvin cycle* then fixes the gas, and the Calvin cycle
        goes on for a short time after chlorophyll has lost the light. The stomata open again next morning.
    """,
    "The moving crust": """
        People who look at a map often notice that two coasts would fit together. *Plate tectonics* is the
        theory that the *lithosphere* is broken into pieces that drift. At a *mid-ocean ridge* new rock
        wells up, in a process known as *seafloor spreading*. The idea met with doubt for many years, until
        ships towed instruments across a mid-ocean ridge and found proof of seafloor spreading. Old
        lithosphere sinks at a *subduction zone*, at about the pace of a growing fingernail. Plate tectonics
        thus explains why an *earthquake* is likeliest near a subduction zone, a fact of some interest to
        builders.
    """,
    "Fighting infection": """
        Most of us catch a cold or two in winter and recover within days. The *immune system* knows a germ
        by an *antigen*, a molecule on its surface. A *lymphocyte* that meets the right antigen divides many
        times, and its offspring release an *antibody* in great amounts. The antibody sticks to the germ
        like a label on a parcel. Some lymphocytes remain as *memory cells*, which is the reason that a
        second attack is usually mild. A *vaccine* trains the immune system in the same way: the nurse needs
        only a minute, and the memory cells from one vaccine may last a lifetime.
    """,
    "Money and prices": """
        Anyone who keeps old receipts in a drawer knows that a loaf once cost less. *Inflation* is a general
        rise in prices, and it is measured by the *consumer price index*. Each month clerks visit shops in
        many towns to compile the consumer price index. A *central bank* restrains inflation through
        *monetary policy*. Its committee meets around a table, and may raise the *interest rate* or shrink
        the *money supply*. A higher interest rate makes a family think twice about a new kitchen. Monetary
        policy works slowly, so the central bank must watch the money supply and guess at next year.
    """,
    "Finding things quickly": """
        A clerk with a heap of letters wastes the whole morning in looking for one. A *hash table* is a
        *data structure* that avoids such a search. Its *hash function* turns each key into the number of a
        slot. Two keys sometimes get the same slot, an accident that is called a *collision*, and a good
        hash function makes a collision rare. One simple cure is *linear probing*, which tries the next slot
        along. Students tend to like it at first sight. But linear probing slows down as the *load factor*
        grows, so a hash table is rebuilt when its load factor passes a limit that the programmer chooses.
    """,
    "The lives of stars": """
        On a clear night in the country a walker can count a few thousand lights overhead. Each shines by
        *nuclear fusion*, which turns hydrogen into helium. A star spends most of its life on the *main
        sequence*, and nothing much happens to it there. When nuclear fusion fails in the core, the star
        leaves the main sequence and swells into a *red giant*. A small red giant ends as a *white dwarf*,
        and a spoonful of a white dwarf would outweigh a lorry. A heavy star explodes as a *supernova*, a
        sight that old chronicles mention with alarm. The supernova leaves behind a *neutron star*.
    """,
}

TEXTS = {heading: " ".join(text.replace("*", "").split()) for heading, text in CHAPTERS.items()}
RECORDS = [
    {"gold": [[" ".join(term.split())] for term in re.findall(r"\*([^*]+)\*", text)]}
    for text in CHAPTERS.values()
]
PRIMER = {
    "title": "A science primer",
    "sections": [{"heading": heading, "paragraphs": [text]} for heading, text in TEXTS.items()],
}
