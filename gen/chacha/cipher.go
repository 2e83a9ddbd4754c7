package main

// sigma is the constants of both ciphers.
const sigma = "expand 32-byte k"

// A cipher is all that tells ChaCha and Salsa apart.
type cipher struct {
	parameters string        // a kernel's key, nonce and counter
	loadInput  func(*kernel) // sets the first four registers to the rows, in every lane
	counterRow int           // the row that starts with the counter's low word

	line         func(*kernel, *program, line, []quad) // adds one line of several quarter rounds
	quarterRound [4]line
	doubleRound  [8][4]int // the words of the state that each quarter round takes

	// For the columns in sixteen registers: the words that are in the frame
	// between double rounds, and a double round that makes do without them.
	parked       []int
	sharedRounds func(*kernel, *program, []quad)

	spilledRounds func(*kernel) program // a double round of the columns, in eight registers

	// For the rows: the order in which a quarter round is done with its words,
	// and whether that of column i starts in row i instead of the first row.
	ready   [4]int
	slanted bool
}

// A line of a quarter round adds the words x and y, and changes target by that
// sum and a rotation.
type line struct{ x, y, target, bits int }
