"""Making the weights file: `python -m creator_ai_advanced.training`.

It takes about an hour on one core, and repeats from its seed, given the same plugins and the same
floating-point arithmetic. The networks play 24,000 games against themselves without searching,
mostly under momentum. The judge is fitted to λ-returns (`selfplay`), and the scout to the judge's
choice among all moves. In some games a side strays (`styles`), as other players do.
"""
