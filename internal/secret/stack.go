package secret

import "github.com/ctcrypto/ctcrypto/internal/ct"

// The amounts of stack that [Do] can clear. A test of each operation checks that
// it stays within its amount.
type (
	Small  = [4 << 10]byte
	Medium = [12 << 10]byte
	Large  = [28 << 10]byte
	Huge   = [60 << 10]byte
)

// A Depth bounds the stack that an operation uses.
type Depth interface {
	Small | Medium | Large | Huge
}

// Do runs an operation on a private key, under [ct.WithDIT], and then zeroes the
// stack that it used. Secrets must enter and leave f by pointer.
//
// Go moves a stack when it is full, or when a collection finds under a quarter of it
// in use, and does not clear the old one. So Do first grows it, while it holds no
// secret, and keeps half of that growth in use.
func Do[D Depth](f func()) { padded[D](ct.NoDump{}, f, false) }

// padded has a frame of a D, which it never touches.
//
//go:noinline
func padded[D Depth](_ ct.NoDump, f func(), never bool) {
	if never {
		var pad D
		keep(&pad[0])
	}
	clearStack[D](ct.NoDump{}, false)
	below(ct.NoDump{}, f)
	clearStack[D](ct.NoDump{}, true)
}

// below keeps f's variables out of its caller's frame.
//
//go:noinline
func below(_ ct.NoDump, f func()) { ct.WithDIT(f) }

// clearStack has a frame of a D, which it zeroes if asked.
//
//go:noinline
func clearStack[D Depth](_ ct.NoDump, zero bool) {
	if zero {
		var frame D
		keep(&frame[0])
	}
}

// keep stops the compiler from dropping stores that nothing reads.
//
//go:noinline
func keep(*byte) {}

// Clone returns a copy of a key's bytes.
func Clone(key []byte) []byte {
	out := make([]byte, len(key))
	ct.WithDIT(func() { copy(out, key) })
	return out
}

// Equal returns whether two keys have the same bytes.
func Equal(a, b []byte) (equal ct.Choice) {
	ct.WithDIT(func() { equal = ct.EqualBytes(a, b) })
	return equal
}
