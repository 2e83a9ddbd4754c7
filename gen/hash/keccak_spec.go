package main

// The parameters of Keccak-f[1600]. Lane (x, y) has index x + 5y.
const (
	lanes        = 25
	keccakRounds = 24
)

// rates are the block sizes of FIPS 202's functions, in lanes.
var rates = []int{9, 13, 17, 18, 21}

// The rates of SHAKE256 and SHAKE128.
const shortRate, longRate = 17, 21

// lane returns the index of lane (x, y), with x taken modulo 5.
func lane(x, y int) int { return x%5 + 5*y }

// source returns the lane that π moves to (x, y) (FIPS 202, algorithm 3).
func source(x, y int) int { return lane(x+3*y, x) }

// rotation is how far ρ rotates each lane to the left (algorithm 2).
var rotation = func() (offsets [lanes]int) {
	x, y := 1, 0
	for t := range lanes - 1 {
		offsets[lane(x, y)] = (t + 1) * (t + 2) / 2 % 64
		x, y = y, (2*x+3*y)%5
	}
	return offsets
}()

// keccakConstants returns what ι adds in each round (algorithms 5 and 6): the
// output of the shift register x^8 + x^6 + x^5 + x^4 + 1, at bits 2^j - 1.
func keccakConstants() []uint64 {
	constants := make([]uint64, keccakRounds)
	register := uint64(1)
	for i := range constants {
		for j := range 7 {
			constants[i] |= register & 1 << (1<<j - 1)
			register = register<<1 ^ register>>7*0x171
		}
	}
	return constants
}
