"""Makes docs/images/cascade.gif, the README's animation. It needs the extra `gif`."""

from pathlib import Path

import concentration_columns as cc
from PIL import Image, ImageSequence

ANIMATION = Path(__file__).parents[1] / "docs" / "images" / "cascade.gif"
SIZE = (768, 432)
# A reader of the README is only passing, unlike a class.
SPEED = 2


def main() -> None:
    manager = cc.BlockManager.from_text("c.... b..a. c.cbc babac bccab abcbc")
    cc.step_cascade(manager, "bbc", 1).save(ANIMATION)
    slides, durations = [], []
    with Image.open(ANIMATION) as saved:
        for slide in ImageSequence.Iterator(saved):
            slides.append(slide.convert("RGB").resize(SIZE, Image.Resampling.BOX))
            durations.append(slide.info["duration"] // SPEED)
    palette = slides[2].quantize(48, Image.Quantize.MAXCOVERAGE, kmeans=1)
    first, *rest = (slide.quantize(palette=palette, dither=Image.Dither.NONE) for slide in slides)
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
