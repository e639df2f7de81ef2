"""Denoising a 256 × 256 picture by belief propagation on a grid, as in PRML section 8.3.3."""

import numpy as np

import perpend as pp

SIDE, NOISE = 256, 0.1

y, x = np.mgrid[:SIDE, :SIDE] / SIDE
ring = abs(np.hypot(x - 0.5, y - 0.5) - 0.42) < 0.04
stem = (abs(x - 0.5) < 0.05) & (abs(y - 0.48) < 0.2)
base = (abs(x - 0.5) < 0.22) & (abs(y - 0.68) < 0.05)
picture = ring | stem | base
noisy = picture ^ (np.random.default_rng(0).random(picture.shape) < NOISE)

# A Markov random field in which neighbours tend to agree. Each reading is soft evidence.
pixels = np.array([[f"x{row}_{column}" for column in range(SIDE)] for row in range(SIDE)])
across = zip(pixels[:, :-1].flat, pixels[:, 1:].flat, strict=True)
down = zip(pixels[:-1].flat, pixels[1:].flat, strict=True)
agree = np.array([[5.0, 1.0], [1.0, 5.0]])
model = pp.MarkovNetwork({pair: agree for pairs in (across, down) for pair in pairs})
likelihoods = [1 - NOISE, NOISE], [NOISE, 1 - NOISE]
readings = {
    name: likelihoods[int(dark)] for name, dark in zip(pixels.flat, noisy.flat, strict=True)
}

posterior = pp.infer(model, readings, method="loopy")
restored = np.array([[posterior[name][1] > 0.5 for name in row] for row in pixels])

for left, right in zip(noisy[::12, ::6], restored[::12, ::6], strict=True):
    print("".join(np.where(left, "#", " ")), "|", "".join(np.where(right, "#", " ")))
before, after = (noisy != picture).mean(), (restored != picture).mean()
print(f"Wrong pixels: {before:.2%} before, {after:.2%} after.")
