from skimlight import find_terms

SNIPPETS = {
    "deadlock": "A state in which two programs each wait for a lock that the other holds. An operating "
    "system may break a deadlock by ending one of the programs.",
    "cache": "A small, fast memory that holds copies of recent data. The processor looks in the cache first, "
    "and goes to main memory only if the data is not there.",
    "garbage collection": "The automatic freeing of memory that a program can no longer reach. Lisp was the "
    "first language with garbage collection, which spares the programmer much work.",
    "checksum": "A number computed from a block of data and sent along with it. The receiver computes the "
    "checksum again, and asks for the block once more if the numbers differ.",
    "compiler": "A program that translates source code into machine code. A compiler reads the whole file "
    "before anything runs, and reports the errors that it finds.",
    "firewall": "A machine that stands between a private network and the outside world. The firewall drops "
    "any packet that breaks the rules of the site.",
    "recursion": "The calling of a function by itself. Recursion needs a base case, or the stack grows "
    "until the program fails.",
    "virtual memory": "A way of using a disk to make the store seem larger than it is. Under virtual memory "
    "a page is fetched when a program first touches it.",
    "pixel": "The smallest part of a picture that a screen can show. Each pixel has a colour, usually given "
    "as amounts of red, green and blue.",
    "semaphore": "A counter that guards a shared resource. A thread lowers the semaphore before it enters, "
    "and sleeps if the value would fall below zero.",
    "foreign key": "A column whose values name rows of another table. The database refuses to delete a row "
    "while a foreign key still points to it.",
    "bootstrap": "To load a small program that then loads a larger one. Early operators had to bootstrap a "
    "machine by hand, from switches on the front panel.",
}


def test_a_snippets_subject_is_among_its_best_three(knowledge):
    right = [
        subject in [term.key for term in find_terms(snippet, method="core", top=3, knowledge=knowledge).terms]
        for subject, snippet in SNIPPETS.items()
    ]
    assert sum(right) >= 6
