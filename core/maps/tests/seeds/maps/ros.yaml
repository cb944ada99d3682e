# a comment
image: plain.pgm
mode: Trinary
resolution: 0.05
origin:
  - -1.5
  - 2
  - 0.5
negate: false
occupied_thresh: 0.52
free_thresh: 0.48
