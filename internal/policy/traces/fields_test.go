package traces

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/field/f25519"
	"github.com/ctcrypto/ctcrypto/field/f25519scalar"
	"github.com/ctcrypto/ctcrypto/field/p224"
	"github.com/ctcrypto/ctcrypto/field/p224scalar"
	"github.com/ctcrypto/ctcrypto/field/p256"
	"github.com/ctcrypto/ctcrypto/field/p256scalar"
	"github.com/ctcrypto/ctcrypto/field/p384"
	"github.com/ctcrypto/ctcrypto/field/p384scalar"
	"github.com/ctcrypto/ctcrypto/field/p521"
	"github.com/ctcrypto/ctcrypto/field/p521scalar"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// canonical returns a copy of a big-endian value, cut to lie below any of the
// NIST moduli and orders of its length.
func canonical(value []byte) []byte {
	b := append([]byte(nil), value...)
	b[1] &= 0x7f
	if len(b) == 66 {
		b[0] &= 1
	}
	return b
}

// canonical25519 does so for the little-endian values of Curve25519.
func canonical25519(value []byte) []byte {
	b := append([]byte(nil), value...)
	b[31] &= 0x0f
	return b
}

// field traces all of a field. An all-zero secret makes both elements zero,
// and an all-one secret makes them equal.
func field[E any, P testutil.Element[E]](name string, size int, cut func([]byte) []byte) operation {
	return operation{name: name, uses: uses{backend.Field}, size: 2 * size, prepare: func(secret []byte) func() {
		a, b, bit := cut(secret[:size]), cut(secret[size:]), int(secret[0]&1)
		x, y, v := P(new(E)), P(new(E)), P(new(E))
		root, _ := any(v).(testutil.Rooter[E])
		wide, _ := any(v).(testutil.Reducer[E])
		return func() {
			must(x.SetBytes(a))
			must(y.SetBytes(b))
			v.Set(x)
			v.Add(x, y)
			v.Subtract(x, y)
			v.Negate(x)
			v.Multiply(x, y)
			v.Square(x)
			v.Invert(x)
			v.Select(x, y, bit)
			x.Swap(y, bit)
			keep(x.Equal(y) + x.IsZero())
			keep(x.Bytes())
			if root != nil {
				root.Sqrt(x)
			} else {
				wide.SetWideBytes(secret)
			}
		}
	}}
}

func TestFields(t *testing.T) {
	trace(t,
		field[f25519.Element]("f25519", 32, canonical25519),
		field[f25519scalar.Element]("f25519scalar", 32, canonical25519),
		field[p224.Element]("p224", 28, canonical),
		field[p224scalar.Element]("p224scalar", 28, canonical),
		field[p256.Element]("p256", 32, canonical),
		field[p256scalar.Element]("p256scalar", 32, canonical),
		field[p384.Element]("p384", 48, canonical),
		field[p384scalar.Element]("p384scalar", 48, canonical),
		field[p521.Element]("p521", 66, canonical),
		field[p521scalar.Element]("p521scalar", 66, canonical),
	)
}
