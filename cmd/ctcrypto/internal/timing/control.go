package timing

// The controls compare 16 bytes with zeros, and stop at the first that differs.
// The bytes are no one's secret.
var (
	// Planted compares the input, so its time depends on the class.
	Planted = onBytes("control/leak", 16, func(input []byte) { keep(leadingZeros(input)) })

	// Blank is given the same classes, and compares other bytes. A difference in
	// its time comes from the measuring.
	Blank = onBytes("control/blank", 16, func([]byte) { keep(leadingZeros(zeros[:])) })

	zeros [16]byte
)

//go:noinline
func leadingZeros(b []byte) (n int) {
	for n < len(b) && b[n] == 0 {
		n++
	}
	return n
}
