package timing

import (
	"slices"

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
)

type element[E any] interface {
	*E
	SetBytes(b []byte) (*E, error)
	Bytes() []byte
	Add(x, y *E) *E
	Subtract(x, y *E) *E
	Negate(x *E) *E
	Multiply(x, y *E) *E
	Square(x *E) *E
	Invert(x *E) *E
	Select(x, y *E, cond int) *E
	Swap(u *E, cond int)
	Equal(u *E) int
	IsZero() int
}

// belowNIST cuts a big-endian value to lie below any NIST modulus or order of its length.
func belowNIST(b []byte) []byte {
	b[1] &= 0x7f
	if len(b) == 66 {
		b[0] &= 1
	}
	return b
}

// below25519 makes it a little-endian value below Curve25519's order.
func below25519(b []byte) []byte {
	b[0] &= 0x0f
	slices.Reverse(b)
	return b
}

// field times a field's arithmetic on two elements, and apart from that its
// inversion with rest, which is the square root or the wide reduction.
func field[E any, P element[E]](name string, size int, cut func([]byte) []byte, rest func(v, x P, wide []byte)) []Operation {
	x, y, v := P(new(E)), P(new(E)), P(new(E))
	pair := func(b []byte) []byte {
		cut(b[:size])
		cut(b[size:])
		return b
	}
	return []Operation{
		withDIT(onDerived(name+"/arithmetic", 2*size, pair, func(secret []byte) {
			must(x.SetBytes(secret[:size]))
			must(y.SetBytes(secret[size:]))
			bit := int(secret[2] & 1)
			v.Add(x, y)
			v.Subtract(x, y)
			v.Multiply(v, y)
			v.Negate(y)
			v.Square(v)
			v.Select(x, y, bit)
			x.Swap(y, bit)
			keep(x.Equal(y) + x.IsZero() + len(v.Bytes()))
		})),
		withDIT(onDerived(name+"/invert", 2*size, pair, func(secret []byte) {
			must(x.SetBytes(secret[size:]))
			v.Invert(x)
			rest(v, x, secret)
		})),
	}
}

func root[P interface{ Sqrt(P) (P, int) }](v, x P, _ []byte) { v.Sqrt(x) }

func reduce[P interface{ SetWideBytes([]byte) P }](v, _ P, wide []byte) { v.SetWideBytes(wide) }

func fieldOperations() []Operation {
	return slices.Concat(
		field("field-f25519", 32, below25519, root[*f25519.Element]),
		field("field-f25519scalar", 32, below25519, reduce[*f25519scalar.Element]),
		field("field-p224", 28, belowNIST, root[*p224.Element]),
		field("field-p224scalar", 28, belowNIST, reduce[*p224scalar.Element]),
		field("field-p256", 32, belowNIST, root[*p256.Element]),
		field("field-p256scalar", 32, belowNIST, reduce[*p256scalar.Element]),
		field("field-p384", 48, belowNIST, root[*p384.Element]),
		field("field-p384scalar", 48, belowNIST, reduce[*p384scalar.Element]),
		field("field-p521", 66, belowNIST, root[*p521.Element]),
		field("field-p521scalar", 66, belowNIST, reduce[*p521scalar.Element]),
	)
}
