"""The handouts' camelCase spellings, and what happens when a subclass overrides either one.

Every snake_case name gets its twin by rule. ``_engine.pyi`` declares the twins for editors.
"""

from concentration_columns._engine import BlockManager, Board, FooList, JavaRandom, Piece, Tile

# The Rust methods that do a method's work themselves, and so never call an override of it.
_BYPASSED_BY: dict[type, dict[str, tuple[str, ...]]] = {
    Board: {
        "fill_board": ("__init__",),
        "format": ("print_board", "__str__"),
        "pick_tile": ("look_at_tile", "check_match", "__getitem__"),
    },
    BlockManager: {
        "add_piece": ("drop",),
        "cascade": ("drop",),
        "find_matches": ("cascade", "drop"),
        "find_lines": ("find_matches", "cascade", "drop"),
        "remove_and_drop": ("cascade", "drop"),
        "remove_blocks": ("remove_and_drop", "cascade", "drop"),
        "apply_gravity": ("remove_and_drop", "cascade", "drop"),
        "height": ("add_piece", "drop"),
    },
}

_TWINS: dict[type, list[tuple[str, str]]] = {}


def camel_case(name: str) -> str:
    """The handouts' spelling of a name: ``fill_board`` is ``fillBoard``."""
    if name == "__str__":
        return "toString"
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def install() -> None:
    for engine_class in (Tile, FooList, Board, Piece, BlockManager, JavaRandom):
        names = [name for name in vars(engine_class) if "_" in name and not name.startswith("_")]
        if "__str__" in vars(engine_class):
            names.append("__str__")
        _TWINS[engine_class] = [(name, camel_case(name)) for name in names]
        for name, twin in _TWINS[engine_class]:
            setattr(engine_class, twin, vars(engine_class)[name])
    for base in _BYPASSED_BY:
        _watch_subclasses(base)


def _watch_subclasses(engine_class: type) -> None:
    def __init_subclass__(subclass: type, /, **options: object) -> None:
        super(engine_class, subclass).__init_subclass__(**options)  # type: ignore[arg-type]
        _answer_to_both_spellings(subclass, engine_class)
        _warn_of_bypassed_overrides(subclass, engine_class)

    setattr(engine_class, __init_subclass__.__name__, classmethod(__init_subclass__))


def _owner(subclass: type, name: str) -> type:
    return next(parent for parent in subclass.__mro__ if name in vars(parent))


def _answer_to_both_spellings(subclass: type, engine_class: type) -> None:
    for pair in _TWINS[engine_class]:
        # The spelling defined nearest to the subclass wins, whether in it or in a mixin.
        nearer, farther = sorted(pair, key=lambda n: subclass.__mro__.index(_owner(subclass, n)))
        if _owner(subclass, nearer) is not _owner(subclass, farther):
            setattr(subclass, farther, vars(_owner(subclass, nearer))[nearer])


def _warn_of_bypassed_overrides(subclass: type, engine_class: type) -> None:
    import warnings

    for name, callers in _BYPASSED_BY[engine_class].items():
        owner = _owner(subclass, name)
        if owner is not subclass and issubclass(owner, engine_class):
            continue
        # An __init__ of the subclass's own still has to call the engine's, which deals.
        ours = [c for c in callers if c == "__init__" or _owner(subclass, c) is engine_class]
        if ours:
            where = " and ".join(f"{engine_class.__name__}.{caller}" for caller in ours)
            warnings.warn(
                f"{subclass.__name__}.{name} runs only when you call it yourself: {where} will "
                f"not call it, because the engine does that work in Rust.",
                stacklevel=3,
            )
