# A gallery puts several scenarios on one slide, each with its title and its verdict.
kind: gallery
id: gallery/patterns
title: Three kinds of pattern
panels:
  - {kind: life, pattern: block}
  - {kind: life, pattern: blinker}
  - {kind: life, pattern: glider, generations: 12}
figures: [gallery, animation]
---
kind: gallery
id: gallery/boards
title: Which of these are winning?
panels:
  - {kind: tictactoe, title: A, board: [OXO, XXO, OXX]}
  - {kind: tictactoe, title: B, board: [XOX, OXO, OXO]}
  - {kind: tictactoe, title: C, board: [XXX, OXO, OOX]}
figures: [question, gallery]
