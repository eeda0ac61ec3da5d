[M2] (life-engine)
#R /2/3
#G 5
#N Café
#C Class: still life
#C Discoverer: John Conway's group, by 1970
#C A square that never changes.
#C Each of its 4 cells has 3 neighbours, so all survive, and no dead cell has
#C enough to be born. On the 80x25 torus it goes on for ever.
1 0 0 0 1
2 0 0 0 1
1 1 2 2 0
2 1 3 3 0
3 0 2 2 4
4 0 0 0 5
5 0 0 0 6
6 0 0 0 7
1 1 1 2 2
1 0 0 1 0
2 0 0 9 10
1 2 1 0 2
2 0 12 0 0
2 10 0 12 10
3 11 0 13 14
4 0 0 15 0
5 0 0 16 0
6 0 0 17 0
1 0 1 0 0
2 0 19 0 0
1 2 0 1 2
2 21 0 19 21
3 20 22 0 20
4 0 23 0 0
5 0 24 0 0
6 0 25 0 0
1 0 2 2 1
2 0 0 0 27
1 1 0 0 0
2 27 29 29 0
1 2 2 1 1
2 31 29 0 0
3 28 30 32 0
4 33 0 0 0
5 34 0 0 0
6 35 0 0 0
7 8 18 26 36
