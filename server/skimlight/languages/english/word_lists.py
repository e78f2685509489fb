"""English word lists: stop words, irregular plurals, vague words and abbreviations."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


STOP_WORDS = _words("""
    a about above according across after afterwards again against al all almost along already also although
    always am amid among amongst an and another any anybody anyone anything anywhere are around as at be
    became because become becomes becoming been before behind being below beside besides between beyond both
    but by can cannot certain cf could despite did do does doing done down due during each eg either else
    elsewhere enough especially et etc even ever every everybody everyone everything everywhere except few
    fewer for from further furthermore had has have having he hence her here hers herself him himself his how
    however i ie if in including indeed instead into is it its itself just latter least less likewise many may
    me meanwhile might more moreover most mostly much must my myself namely neither never nevertheless no
    nobody none nor not nothing now nowhere numerous of off often on once one ones only onto or other others
    otherwise our ours ourselves out over own per perhaps quite rather really respectively same several shall
    she should since so some somebody someone something sometimes somewhat somewhere still such than that the
    their theirs them themselves then there thereby therefore these they this those though through throughout
    thus to together too toward towards under unless unlike until up upon us usually various versus very via
    viz vs was we were what whatever when whenever where whereas whereby wherever whether which whichever
    while who whoever whom whose why will with within without would yes yet you your yours yourself
    two three four five six seven eight nine ten eleven twelve twenty hundred hundreds thousand thousands
    million millions billion billions dozen dozens mr mrs ms fig figs eq pp vol isbn doi ibid
""")

# Common in other languages written in Latin letters, and not English words.
FOREIGN_FUNCTION_WORDS = _words("""
    der das und ist nicht ein eine einer einen dem den des mit von zu zum zur im auf für sich sie auch als
    wird werden bei nach aus wie oder ich le la les du et une est dans que qui pour sur avec au aux ce il elle
    pas ne se sont ou el los las del una es por con para como su lo y en un de di che della dei gli sono è
    da em não uma os dos na é ao het een van op zijn niet voor te och att är som på av det og er ikke til
    je že jsou ve jest się nie że yang dan dengan untuk ini itu dari ke adalah bir bu için ile ja että oli
    az és hogy egy și în cu este sunt ang ng mga của và là ya wa kwa
""")

CALENDAR_WORDS = _words("""
    january february march april june july august september october november december
    jan feb apr aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
    yesterday today tomorrow tonight
""")
ERAS = _words("AD BC BCE CE AM PM GMT UTC")

# Plurals that the spelling rules get wrong, and words that only look plural.
SINGULARS = {
    **{word: word for word in _words("news means series species lens physics economics politics ethics")},
    **dict(
        pair.split(":")
        for pair in _words("""
            men:man women:woman children:child mice:mouse feet:foot teeth:tooth geese:goose leaves:leaf
            lives:life wives:wife wolves:wolf halves:half knives:knife shelves:shelf calves:calf
            matrices:matrix indices:index vertices:vertex appendices:appendix criteria:criterion
            phenomena:phenomenon automata:automaton bacteria:bacterium spectra:spectrum strata:stratum
            quanta:quantum maxima:maximum minima:minimum mitochondria:mitochondrion nuclei:nucleus
            fungi:fungus stimuli:stimulus loci:locus radii:radius alveoli:alveolus larvae:larva algae:alga
            formulae:formula antennae:antenna nebulae:nebula supernovae:supernova vertebrae:vertebra
            genera:genus corpora:corpus taxa:taxon crises:crisis diagnoses:diagnosis gases:gas buses:bus
            lenses:lens biases:bias viruses:virus censuses:census fetuses:fetus campuses:campus
            statuses:status sinuses:sinus heroes:hero volcanoes:volcano potatoes:potato tomatoes:tomato
            echoes:echo tornadoes:tornado mosquitoes:mosquito torpedoes:torpedo movies:movie cookies:cookie
            calories:calorie caches:cache niches:niche headaches:headache avalanches:avalanche menus:menu
        """)
    ),
}


# Words that say nothing by themselves.
VAGUE_WORDS = _words("""
    ability absence account act action activity addition advantage age aim alternative amount approach area
    article aspect attempt attention author average back basis beginning benefit bit body case category cause
    center centre century chance change chapter characteristic choice circumstance class collection
    combination comparison component concept concern conclusion condition consequence consideration content
    context contrast country course data date day deal decade decision decrease degree description detail
    development difference difficulty direction discussion effect effort element end event evidence example
    exception existence extent fact factor favor favour feature field figure finding focus form front function
    future goal group half hand hour idea impact importance increase individual information instance interest
    introduction issue item kind lack level life line list location lot majority manner matter means measure
    member method middle minute moment month morning name nature need night notion number object occasion
    occurrence operation opportunity option order outcome page pair paper part past pattern people percent
    percentage period person phase phenomenon piece place plan point portion position possibility practice
    presence principle problem procedure process product project property proportion purpose quality quantity
    question range rate reason reference regard region relation relationship report requirement respect
    response rest result role scale section sense series set side situation size sort source stage start state
    statement status step structure study subject success support system table task team technique term thing
    time today topic total turn type unit usage use user value variety version view way week whole word work
    world year man north south east west top bottom
    actual additional available basic best better big broad common complete considerable current
    different early entire final first following fourth full general given good great greater high higher
    important key large larger largest last late later little long low lower main major modern multiple new
    next old original overall particular possible potential present previous primary real recent related
    second short significant similar simple single small smaller special specific subsequent third
    typical wide
""")


# Stop words that are nouns too.
STOP_NOUNS = _words("will being might")
# Stop words that begin no name, even with a capital in mid-sentence.
NEVER_NAMES = _words(
    "A An The I In On Of And Or For To At By With From As It Is This That "
    "Mr Mr. Mrs Mrs. Ms. Fig. Figs. Eq. No. Vol."
)
# Stop words that may begin a term: "just noticeable difference", "ten percent plan".
TERM_OPENERS = _words("just no out one two three four five six seven eight nine ten twelve hundred")
PARTICLES = _words("out up off down in over")
NAME_PARTICLES = _words("al ap ben bin da de del della den der des di dos du el ibn la le van von y zu")
# Not "ly" alone, which also ends "stepfamily".
ADVERB_ENDINGS = ("ally", "ively", "ously", "ntly", "rly", "edly", "fully", "bly", "tely")
# Before a full stop, these seldom end a sentence. Commoner ones are kept whole by the token pattern.
ABBREVIATIONS = _words("""
    sp spp ssp subsp var cv gen nov syn fam dept Dept Univ Assn Assoc Bros Govt Intl Natl
    Proc Acad Sci Soc Phys Chem Biol Med Ann Bull Lett Ave Blvd Rd Sq
    Adm Brig Cmdr Cpl Maj Pvt Pres Supt Hon Fr Mme Mlle Messrs Esq Ch ch Chap chap Sec sec Art art para Para
    ed eds Ed Eds vol vols fig figs eq eqs Eqs Ref Refs ref refs no nos Nos trans fl est resp incl esp min max
    lit Mar Apr Jun Jul Sep Calif Mass Fla Ill Penn Conn Mich Minn Tenn Va Ga Md Pa Ky
""")
