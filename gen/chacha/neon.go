package main

// A neonRounds is the instructions of the rounds, as arm64 or arm spells them
// for its registers V.
type neonRounds[V any] interface {
	add(x, y, to V)
	xor(x, y, to V)
	rotate(bits int, from, to V) // each word left, into another register
	turn(words int, x V)         // so that word i+words comes to position i
}

// chachaVectorLine is chachaLine with a temporary for each quarter round.
func chachaVectorLine[V any](n neonRounds[V], l line, quads [][4]V, temporaries []V) {
	for _, q := range quads {
		n.add(q[l.y], q[l.x], q[l.x])
	}
	for i, q := range quads {
		n.xor(q[l.x], q[l.target], temporaries[i])
	}
	for i, q := range quads {
		n.rotate(l.bits, temporaries[i], q[l.target])
	}
}

// turnRows turns blocks of ChaCha onto their diagonals, or with direction -1
// back, around the row that is the last to be ready.
func turnRows[V any](n neonRounds[V], direction int, blocks [][4]V) {
	for _, row := range chacha.ready[:3] {
		for _, x := range blocks {
			n.turn(direction*(row-chacha.ready[3])&3, x[row])
		}
	}
}
