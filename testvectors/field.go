package testvectors

import (
	"cmp"
	"errors"
	"fmt"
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
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(fieldSets) }

func fieldSets() []set {
	return []set{define("prime-field", fieldRecord{}, backend.Field)}
}

type fieldRecord struct {
	Field      string   `field:"field"`
	X          hexBytes `field:"x"`
	Y          hexBytes `field:"y"`
	Sum        hexBytes `field:"sum"`
	Difference hexBytes `field:"difference"`
	Product    hexBytes `field:"product"`
	Square     hexBytes `field:"square"`           // of x
	Inverse    hexBytes `field:"inverse"`          // of x
	Root       hexBytes `field:"root,optional"`    // of the square, in a coordinate field
	Reduced    hexBytes `field:"reduced,optional"` // x followed by y, in a scalar field
}

func (r *fieldRecord) validate() error {
	if (r.Root == nil) == (r.Reduced == nil) {
		return errors.New(`want exactly one of the fields "root" and "reduced"`)
	}
	return nil
}

func (r *fieldRecord) check() error {
	switch r.Field {
	case "p224":
		return checkCoordinates[p224.Element](r)
	case "p224scalar":
		return checkScalars[p224scalar.Element](r)
	case "p256":
		return checkCoordinates[p256.Element](r)
	case "p256scalar":
		return checkScalars[p256scalar.Element](r)
	case "p384":
		return checkCoordinates[p384.Element](r)
	case "p384scalar":
		return checkScalars[p384scalar.Element](r)
	case "p521":
		return checkCoordinates[p521.Element](r)
	case "p521scalar":
		return checkScalars[p521scalar.Element](r)
	case "f25519":
		return checkCoordinates[f25519.Element](r)
	case "f25519scalar":
		return checkScalars[f25519scalar.Element](r)
	}
	return skip(fmt.Sprintf("no field here is named %.40q", r.Field))
}

type element[E any] interface {
	*E
	SetBytes(b []byte) (*E, error)
	Bytes() []byte
	Add(x, y *E) *E
	Subtract(x, y *E) *E
	Multiply(x, y *E) *E
	Square(x *E) *E
	Invert(x *E) *E
}

func checkArithmetic[E any, P element[E]](r *fieldRecord) error {
	x, errX := P(new(E)).SetBytes(r.X)
	y, errY := P(new(E)).SetBytes(r.Y)
	if err := cmp.Or(errX, errY); err != nil {
		return err
	}
	v := P(new(E))
	return cmp.Or(
		expect("the sum", P(v.Add(x, y)).Bytes(), r.Sum),
		expect("the difference", P(v.Subtract(x, y)).Bytes(), r.Difference),
		expect("the product", P(v.Multiply(x, y)).Bytes(), r.Product),
		expect("the square", P(v.Square(x)).Bytes(), r.Square),
		expect("the inverse", P(v.Invert(x)).Bytes(), r.Inverse),
	)
}

func checkCoordinates[E any, P interface {
	element[E]
	Sqrt(x *E) (*E, int)
}](r *fieldRecord) error {
	v := P(new(E))
	if _, err := v.SetBytes(r.Square); err != nil {
		return err
	}
	_, wasSquare := v.Sqrt(v)
	return cmp.Or(
		checkArithmetic[E, P](r),
		expect("the root", v.Bytes(), r.Root),
		expect("the verdict on the square", []byte{byte(wasSquare)}, []byte{1}),
	)
}

func checkScalars[E any, P interface {
	element[E]
	SetWideBytes(b []byte) *E
}](r *fieldRecord) error {
	v := P(new(E))
	v.SetWideBytes(slices.Concat(r.X, r.Y))
	return cmp.Or(checkArithmetic[E, P](r), expect("the reduction", v.Bytes(), r.Reduced))
}
