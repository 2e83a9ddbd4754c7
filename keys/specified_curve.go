package keys

import (
	"errors"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

const oidPrimeField der.OID = "1.2.840.10045.1.1"

// A specifiedCurve is a curve that is spelt out as parameters (SEC 1, appendix C.2).
// They are only compared with a NIST curve's, and never computed with.
type specifiedCurve struct {
	prime, a, b, generator, order, cofactor []byte
}

// readSpecifiedCurve reads a SpecifiedECDomain, which ends r, and returns the NIST
// curve that has every one of its parameters. The seed is no part of the group.
func readSpecifiedCurve(r *der.Reader) (*namedCurve, error) {
	domain := r.Only(der.Sequence)
	version, field := domain.PublicInt(), domain.Enter(der.Sequence)
	if field.OID() != oidPrimeField && field.Err() == nil {
		return nil, errUnsupportedKey("curve over a binary field")
	}
	s := specifiedCurve{prime: field.Unsigned(), cofactor: []byte{1}}
	field.End()
	equation := domain.Enter(der.Sequence)
	s.a, s.b = equation.Read(der.OctetString), equation.Read(der.OctetString)
	equation.Skip(der.BitString)
	equation.End()
	s.generator, s.order = domain.Read(der.OctetString), domain.Unsigned()
	if domain.Peek() == der.Integer {
		s.cofactor = domain.Unsigned()
	}
	if err := domain.End(); err != nil {
		return nil, malformedDER("EC parameters", err)
	}
	if version != 1 {
		return nil, errors.New("keys: found EC parameters of an unknown version")
	}
	for i := range namedCurves {
		if s.is(&namedCurves[i]) {
			return &namedCurves[i], nil
		}
	}
	for _, known := range foreignGenerators {
		if len(s.generator) > 0 && armor.HasPrefix(s.generator[1:], known.start) {
			return nil, errUnsupportedKey("curve " + known.name)
		}
	}
	return nil, errUnsupportedKey("curve parameters, which are not those of a NIST curve")
}

// foreignGenerators name a curve, for an error, by how its generator's x starts.
var foreignGenerators = [...]struct{ start, name string }{
	{"\x18\x8d\xa8\x0e", "P-192"},
	{"\x79\xbe\x66\x7e", "secp256k1"},
	{"\x8b\xd2\xae\xb9", "brainpoolP256r1"},
	{"\x1d\x1c\x64\xf0", "brainpoolP384r1"},
	{"\x81\xae\xe4\xbd", "brainpoolP512r1"},
	{"\x32\xc4\xae\x2c", "SM2"},
}

func (s specifiedCurve) is(c *namedCurve) bool {
	want := toStdECDSACurve(c.ecdsa()).Params()
	x, y := want.Gx.FillBytes(make([]byte, c.size)), want.Gy.FillBytes(make([]byte, c.size))
	odd := y[c.size-1] & 1
	generator := ct.EqualBytes(s.generator, slices.Concat([]byte{2 | odd}, x)) |
		ct.EqualBytes(s.generator, slices.Concat([]byte{4}, x, y)) |
		ct.EqualBytes(s.generator, slices.Concat([]byte{6 | odd}, x, y))

	a := want.P.Bytes() // less 3
	for i, borrow := len(a)-1, 3; borrow > 0; i-- {
		difference := int(a[i]) - borrow
		a[i], borrow = byte(difference), difference>>8&1
	}
	same := generator & sameNumber(s.prime, want.P.Bytes()) & sameNumber(s.a, a) & sameNumber(s.b, want.B.Bytes()) &
		sameNumber(s.order, want.N.Bytes()) & sameNumber(s.cofactor, []byte{1})
	return same == 1 //ct:declassify a format's tag: which curve the parameters spell
}

// sameNumber compares a big-endian number with one that has no leading zeros.
func sameNumber(got, want []byte) ct.Choice {
	return ct.EqualBytes(got, append(make([]byte, max(0, len(got)-len(want))), want...))
}
