// Package entropy lends the other glue the sources of randomness that Go keeps
// to itself. A program can replace crypto/rand.Reader, but not these.
//
//ct:strict
package entropy

// A Source fills its argument with random bytes, and cannot fail.
//
//ct:secret b
type Source func(b []byte)

// Read makes a Source an io.Reader.
func (s Source) Read(b []byte) (int, error) {
	s(b)
	return len(b), nil
}

// An edit sets these while Go's generator is initialised.
var (
	// Default is what Go's own operations draw from. It obeys
	// testing/cryptotest.SetGlobalRandom.
	Default Source

	// System is the operating system's. It is for blinding, which changes no
	// result and so must not use up a test's repeatable stream.
	System Source
)
