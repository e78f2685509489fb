"""The prose that the browser tests read, and the small encyclopedia that they index."""

TIDES = {
    "": [
        "A tide is the regular rise and fall of the sea, caused by the gravity of the Moon and the Sun. "
        "Most coasts see high water twice a day, and sailors have planned their voyages around it for "
        "thousands of years.",
        "The tidal range is the difference in height between high water and low water. In the open ocean "
        "the tidal range is less than a metre, but a narrow estuary can funnel the water until it rises "
        "like a wall.",
    ],
    "Causes": [
        "The tidal force is the difference between the pull of the Moon on the near side of the Earth and "
        "its pull on the far side. The tidal force stretches the ocean into two bulges, and the Earth turns "
        "beneath them.",
        "A spring tide is a strong tide that occurs when the Sun and the Moon are in line. A neap tide is a "
        "weak tide that comes a week later, when they pull at right angles. Each spring tide follows a new "
        "or full Moon.",
    ],
    "Prediction": [
        "Harmonic analysis is a method that splits the record of a tide gauge into simple waves. Each wave "
        "has a known period, so harmonic analysis can extend the record years into the future with little "
        "error.",
        "A tide gauge is an instrument that records the sea level in a harbour. Its readings become the "
        "tide table that pilots consult before they bring a ship up the estuary to her berth.",
        "A storm surge is a rise in sea level that is driven by wind and low air pressure. No tide table "
        "foretells a storm surge, and the worst floods come when one arrives on top of a spring tide.",
    ],
    "Life on the shore": [
        "The intertidal zone is the strip of shore that lies under water at high tide and in the air at low "
        "tide. Barnacles and limpets seal themselves to the rock of the intertidal zone until the sea comes "
        "back.",
        "A salt marsh is a coastal meadow that the sea floods on the highest tides. Wading birds probe the "
        "mud of the salt marsh for worms, and young fish shelter from predators in its winding creeks.",
    ],
    "Power from the sea": [
        "Tidal power is electricity that is generated from the movement of the tides. Unlike wind and "
        "sunshine, tidal power can be predicted to the minute, which makes it attractive to those who run "
        "the grid.",
        "A tidal barrage is a dam that traps the flood in a basin and releases it through a turbine. A "
        "tidal barrage needs a large tidal range, and it changes the mudflats behind it for good.",
    ],
}

VOLCANOES = {
    "": [
        "A volcano is an opening in the crust through which molten rock reaches the surface. Magma is "
        "molten rock that lies underground, and it collects in a magma chamber for centuries before an "
        "eruption begins.",
    ],
    "Eruptions": [
        "A pyroclastic flow is an avalanche of hot gas and volcanic ash. A pyroclastic flow outruns any "
        "vehicle, while a lava flow of runny basalt seldom moves faster than a person can walk.",
        "A caldera is the hollow that remains when the roof of an emptied magma chamber collapses. Rain "
        "often fills the caldera, and volcanic ash weathers into fertile soil on the slopes around the "
        "crater lake.",
    ],
}

GERMAN = {
    "": [
        "Die Gezeiten sind das regelmäßige Steigen und Fallen des Meeres, das von dem Mond und der Sonne "
        "verursacht wird. An den meisten Küsten gibt es zweimal am Tag Hochwasser, und die Seeleute richten "
        "sich danach.",
        "Der Unterschied zwischen dem Hochwasser und dem Niedrigwasser ist auf dem offenen Meer nicht sehr "
        "groß, aber in einer engen Bucht kann er auch mehr als zehn Meter betragen.",
    ]
}

SWEDISH = {
    "": [
        "Tidvatten är när havet stiger och sjunker, och det orsakas av månen och solen. Vid de flesta kuster "
        "är det högvatten två gånger om dagen, och sjöfararna rättar sig efter det.",
        "Skillnaden mellan högvatten och lågvatten är inte särskilt stor på öppet hav, men i en trång vik "
        "kan den också vara mer än tio meter.",
    ]
}

ENCYCLOPEDIA = {
    "Tide": "A tide is the daily movement of the sea up and down a coast, which the Moon and the Sun cause.",
    "Tidal range": "The tidal range is how far the sea level climbs from low water to high water.",
    "Tidal force": "A tidal force stretches a body such as the Earth, as the Moon pulls harder on one side.",
    "Spring tide": "A spring tide is the large tide that comes when the Sun and the Moon pull together.",
    "Neap tide": "A neap tide is the small tide that comes at half Moon, when the Sun pulls crosswise.",
    "Harmonic analysis": "Harmonic analysis describes a signal, such as a tide record, as a sum of waves.",
    "Tide gauge": "A tide gauge measures the sea level at one place, usually in a harbour.",
    "Tide table": "A tide table lists the times of high water and low water for a harbour.",
    "Storm surge": "A storm surge is a coastal flood that wind and low air pressure pile up.",
    "Intertidal zone": "The intertidal zone is the shore between the marks of high tide and low tide.",
    "Salt marsh": "A salt marsh is grassy wetland on a coast, which the sea covers at the highest tides.",
    "Tidal power": "Tidal power turns the energy of the tides into electricity with a turbine.",
    "Tidal barrage": "A tidal barrage is a low dam across an estuary that makes electricity from the tide.",
    "Estuary": "An estuary is the wide mouth of a river, where the tide mixes fresh water with the sea.",
    "Moon": "The Moon orbits the Earth once a month, and its gravity raises the tides of the ocean.",
    "Volcano": "A volcano is a mountain built by eruptions of lava and volcanic ash.",
    "Black hole": "A black hole is a region of space whose gravity lets nothing escape, not even light.",
    "Black pepper": "Black pepper is a spice that is ground from the dried berries of a tropical vine.",
    "Mercury (planet)": "Mercury is the planet nearest the Sun, and its orbit takes eighty-eight days.",
    "Mercury (element)": "Mercury is a poisonous metal that is liquid, and once filled every thermometer.",
}

MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'
