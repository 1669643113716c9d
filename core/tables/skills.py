"""Skills, each with its characteristic (GMV-1). Anyone may try a basic one."""

from affray.events.values import Characteristic

BASIC: dict[str, Characteristic] = {
    **dict.fromkeys(("drive", "intimidate", "row", "scale_sheer_surface", "swim"), "s"),
    "consume_alcohol": "t",
    **dict.fromkeys(("concealment", "ride", "silent_move"), "ag"),
    **dict.fromkeys(("animal_care", "evaluate", "gamble", "outdoor_survival"), "int"),
    **dict.fromkeys(("perception", "search"), "int"),
    **dict.fromkeys(("charm", "command", "disguise", "gossip", "haggle"), "fel"),
}

_TRADES: dict[Characteristic, str] = {
    "s": "armourer cooper farmer miller miner prospector smith tanner weaponsmith",
    "ag": "artist bowyer calligrapher candlemaker carpenter cartographer gem_cutter goldsmith "
    "gunsmith shoemaker stoneworker tailor",
    "int": "apothecary brewer cook embalmer herbalist shipwright",
    "fel": "merchant",
}

ADVANCED: dict[str, Characteristic] = {
    **dict.fromkeys(("dodge_blow", "pick_locks", "sail", "set_trap", "shadowing"), "ag"),
    "sleight_of_hand": "ag",
    **dict.fromkeys(("follow_trail", "heal", "lip_reading", "navigation", "prepare_poison"), "int"),
    **dict.fromkeys(("read_write", "academic_knowledge", "common_knowledge"), "int"),
    **dict.fromkeys(("speak_language", "speak_arcane_language", "secret_language"), "int"),
    "secret_signs": "int",
    **dict.fromkeys(("channelling", "hypnotism", "magical_sense"), "wp"),
    **dict.fromkeys(("animal_training", "blather", "charm_animal", "performer"), "fel"),
    **dict.fromkeys(("torture", "ventriloquism"), "fel"),
    **{f"trade_{trade}": tested for tested, trades in _TRADES.items() for trade in trades.split()},
}

SKILLS = BASIC | ADVANCED


def characteristic_of(skill: str) -> Characteristic | None:
    """A speciality, such as `performer_acrobat`, has its group's characteristic."""
    while skill and skill not in SKILLS:
        skill = skill.rpartition("_")[0]
    return SKILLS.get(skill)
