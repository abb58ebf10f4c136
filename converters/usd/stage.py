"""Opens a stage with its payloads and the chosen variants, and reports what it is made of."""

import re
from collections import defaultdict
from pathlib import Path

from pxr import Ar, Pcp, Sdf, Tf, Usd, UsdGeom

from arrays import Pxr
from protocol import RefusalError, note_file, send, warn

MOST_ROUNDS = 16
"""Choosing a variant may bring more variant sets to light."""


def describe_error(error: Exception) -> str:
    """USD's first message, without its place in USD's own source."""
    found = re.search(r"at line \d+ in file \S+ : '(.*?)'\s*(?:Error in|$)", str(error), re.DOTALL)
    return " ".join((found.group(1) if found else str(error)).split())[:300]


def note_layer(path: str) -> None:
    note_file(Ar.SplitPackageRelativePathOuter(path)[0] if Ar.IsPackageRelativePath(path) else path)


def prims_with_variants(stage: Pxr) -> list[Pxr]:
    return [prim for prim in stage.Traverse() if prim.HasVariantSets()]


def choose_variant(stage: Pxr, wish: str) -> tuple[bool, bool]:
    """`wish` is SET=CHOICE or CHOICE. Returns whether any prim has it, and whether anything changed."""
    set_name, _, choice = wish.rpartition("=")
    wanted = [
        (prim.GetPath(), name, variants.GetVariantSelection())
        for prim in prims_with_variants(stage)
        for name in prim.GetVariantSets().GetNames()
        if set_name in ("", name) and (variants := prim.GetVariantSet(name)).HasAuthoredVariant(choice)
    ]
    changes = [(path, name) for path, name, present in wanted if present != choice]
    with Sdf.ChangeBlock():
        for path, name in changes:
            Sdf.CreatePrimInLayer(stage.GetSessionLayer(), path).variantSelections[name] = choice
    return bool(wanted), bool(changes)


def report_variants(stage: Pxr) -> str:
    """Returns them as text. Sets of one name are chosen together, whichever prims have them."""
    choices: dict[str, set[str]] = defaultdict(set)
    chosen: dict[str, set[str]] = defaultdict(set)
    for prim in prims_with_variants(stage):
        for name in prim.GetVariantSets().GetNames():
            choices[name].update(prim.GetVariantSet(name).GetVariantNames())
            chosen[name].add(prim.GetVariantSet(name).GetVariantSelection())
    for name, names in choices.items():
        send(
            variant_set=name,
            choices=sorted(names),
            chosen=min(chosen[name]) if len(chosen[name]) == 1 else "",
        )
    return ", ".join(f"{name}={'|'.join(sorted(names))}" for name, names in choices.items())


def choose_variants(stage: Pxr, wishes: list[str]) -> None:
    found: set[str] = set()
    for _ in range(MOST_ROUNDS):
        outcomes = {wish: choose_variant(stage, wish) for wish in wishes}
        found.update(wish for wish, (exists, _) in outcomes.items() if exists)
        if not any(has_changed for _, has_changed in outcomes.values()):
            break
    known = report_variants(stage)
    for wish in wishes:
        if wish not in found:
            raise RefusalError(
                f"there is no variant '{wish}'; it has {known or 'none'}", is_about_variant=True
            )


def report_composition(stage: Pxr) -> None:
    for layer in stage.GetUsedLayers():
        if layer.realPath:
            note_layer(layer.realPath)
    for error in stage.GetCompositionErrors():
        text = " ".join(str(error).split())
        is_missing = error.errorType in (Pcp.ErrorType_InvalidAssetPath, Pcp.ErrorType_InvalidSublayerPath)
        named = re.findall("@(.*?)@", text)
        if is_missing and len(named) > 1:
            # The window then reloads once the file is there.
            path = str(Path(named[1]).parent / named[0])
            note_layer(path)
            warn(f"{path} is missing or damaged, and is left out")
        else:
            warn(text[:300])


def open_stage(path: Path, variants: str) -> Pxr:
    send(step="reading")
    try:
        stage = Usd.Stage.Open(str(path), Usd.Stage.LoadAll)
    except Tf.ErrorException as error:
        cause = describe_error(error).replace(str(path), path.name)
        raise RefusalError(f"the file is damaged, truncated or not USD: {cause}") from error
    choose_variants(stage, [wish.strip() for wish in variants.split(",") if wish.strip()])
    report_composition(stage)
    send(up=UsdGeom.GetStageUpAxis(stage).lower(), metres=UsdGeom.GetStageMetersPerUnit(stage))
    return stage
