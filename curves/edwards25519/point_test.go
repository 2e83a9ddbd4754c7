package edwards25519

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha512"
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func eachKernel(t *testing.T, test func(t *testing.T)) {
	testutil.EachKernel(t, test, backend.Curve25519, backend.TableScan)
}

func (p model) point(t testing.TB) *Point {
	t.Helper()
	v, err := NewGeneratorPoint().SetBytes(p.bytes())
	if err != nil {
		t.Fatalf("%x: %v", p.bytes(), err)
	}
	return v
}

func checkPoint(t testing.TB, what string, got *Point, want model) {
	t.Helper()
	if !bytes.Equal(got.Bytes(), want.bytes()) {
		t.Errorf("%s = %x, want %x", what, got.Bytes(), want.bytes())
	}
}

func TestGroupLaw(t *testing.T) {
	checkPoint(t, "zero value", new(Point), identity)
	checkPoint(t, "identity", NewIdentityPoint(), identity)
	checkPoint(t, "generator", NewGeneratorPoint(), base)

	list := smallOrder()
	list = append(list, base, base.negative(), base.plus(base), base.plus(list[1]), base.plus(list[4]))
	for i, a := range list {
		// The detour leaves denominators other than 1.
		p := a.point(t)
		p.Add(p, NewGeneratorPoint()).Subtract(p, NewGeneratorPoint())

		v := NewGeneratorPoint()
		checkPoint(t, "-p", v.Negate(p), a.negative())
		checkPoint(t, "8p", v.MultByCofactor(p), a.times(big.NewInt(8)))
		checkPoint(t, "p + p", v.Set(p).Add(v, v), a.plus(a))
		if want := toBytes(quotient(sum(one, a.y), difference(one, a.y))); !bytes.Equal(p.BytesMontgomery(), want) {
			t.Errorf("u(%x) = %x, want %x", a.bytes(), p.BytesMontgomery(), want)
		}
		for j, b := range list {
			q := b.point(t)
			checkPoint(t, "p + q", v.Set(p).Add(v, q), a.plus(b))
			checkPoint(t, "p - q", v.Set(q).Subtract(p, v), a.plus(b.negative()))
			if got := p.Equal(q); (got == 1) != (i == j) {
				t.Errorf("point %d equals point %d: %d", i, j, got)
			}
		}
	}
}

func TestMultiplications(t *testing.T) {
	// q = 3B + T has order 8l, so that k·q = (3k mod l)·B + (k mod 8)·T.
	torsion := smallOrder()
	three := big.NewInt(3)
	q := base.times(three).plus(torsion[1])
	ks := edgeScalars(t)
	var ofBase, ofQ []model
	for _, k := range ks {
		kB := base.times(k)
		ofBase = append(ofBase, kB)
		ofQ = append(ofQ, kB.times(three).plus(torsion[toBytes(k)[0]%8]))
	}
	eachKernel(t, func(t *testing.T) {
		for i, n := range ks {
			k, j := scalar(t, n), (i+1)%len(ks)
			v, small := q.point(t), torsion[i%8]
			checkPoint(t, "k·q", v.ScalarMult(k, v), ofQ[i])
			checkPoint(t, "k·B", v.ScalarBaseMult(k), ofBase[i])
			checkPoint(t, "k·T", v.ScalarMult(k, small.point(t)), small.times(big.NewInt(int64(k.Bytes()[0]%8))))
			v = q.point(t)
			checkPoint(t, "a·q + b·B", v.VarTimeDoubleScalarBaseMult(k, v, scalar(t, ks[j])), ofQ[i].plus(ofBase[j]))
			checkPoint(t, "k·B + k·B", v.VarTimeDoubleScalarBaseMult(k, base.point(t), k), ofBase[i].plus(ofBase[i]))
			checkPoint(t, "k·B - k·B", v.VarTimeDoubleScalarBaseMult(k, base.negative().point(t), k), identity)
		}
	})
}

// TestStandardSignatures recomputes A and R of crypto/ed25519's signatures.
func TestStandardSignatures(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		r, count := testutil.NewRand(t), 200
		if testing.Short() {
			count = 2
		}
		for range count {
			key := ed25519.NewKeyFromSeed(r.Bytes(32))
			signature := ed25519.Sign(key, nil)
			expanded, h := sha512.Sum512(key[:32]), sha512.Sum512(append(signature[:32:32], key[32:]...))
			a := must(NewScalar().SetBytesWithClamping(expanded[:32]))
			if got := new(Point).ScalarBaseMult(a).Bytes(); !bytes.Equal(got, key[32:]) {
				t.Fatalf("A = %x, want %x", got, key[32:])
			}
			k, s := must(NewScalar().SetUniformBytes(h[:])), must(NewScalar().SetCanonicalBytes(signature[32:]))
			v := must(new(Point).SetBytes(key[32:]))
			if got := v.VarTimeDoubleScalarBaseMult(k, v.Negate(v), s).Bytes(); !bytes.Equal(got, signature[:32]) {
				t.Fatalf("R = %x, want %x", got, signature[:32])
			}
		}
	})
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// edgeEncodings has, with either sign, every y that is not below the prime, its
// reduced twin, and the points of small order; and some wrong lengths.
func edgeEncodings() [][]byte {
	var list [][]byte
	for i := range int64(20) {
		y := big.NewInt(i)
		list = append(list, toBytes(y), toBytes(y.Add(y, prime).Sub(y, one)))
	}
	for _, p := range smallOrder() {
		list = append(list, toBytes(p.y))
	}
	for _, b := range list {
		list = append(list, append(b[:31:31], b[31]|0x80))
	}
	return append(list, nil, make([]byte, 31), make([]byte, 33))
}

func checkDecoding(t testing.TB, b []byte) {
	want, valid := decodeModel(b)
	var wantErr error
	if len(b) != 32 {
		wantErr = errPointLength
	} else if !valid {
		wantErr = errNotOnCurve
	}
	if !valid {
		want = base // the receiver is left alone
	}
	v := NewGeneratorPoint()
	if got, err := v.SetBytes(b); err != wantErr || (got == v) != valid {
		t.Errorf("SetBytes(%x) = %p, %v; want the error %v", b, got, err, wantErr)
	}
	checkPoint(t, "decoded", v, want)
	checkPoint(t, "decoded + B", v.Add(v, NewGeneratorPoint()), want.plus(base)) // depends on all of x
}

func TestDecoding(t *testing.T) {
	list, r := edgeEncodings(), testutil.NewRand(t)
	for range 20 {
		list = append(list, r.Bytes(32))
	}
	testutil.EachKernel(t, func(t *testing.T) {
		for _, b := range list {
			checkDecoding(t, b)
		}
	}, backend.Curve25519)
}

// TestDecodingAsStandardLibrary asks crypto/ed25519 which keys it can decode. It
// reports that before it finds the signature wrong.
func TestDecodingAsStandardLibrary(t *testing.T) {
	verdict := func(key []byte) string {
		return ed25519.VerifyWithOptions(key, nil, append(base.bytes(), make([]byte, 32)...), &ed25519.Options{}).Error()
	}
	decoded := verdict(base.bytes())
	for _, b := range edgeEncodings() {
		if _, err := new(Point).SetBytes(b); len(b) == 32 && (err == nil) != (verdict(b) == decoded) {
			t.Errorf("%x: we say %v, and crypto/ed25519 says %s", b, err, verdict(b))
		}
	}
}

func FuzzSetBytes(f *testing.F) {
	for _, b := range edgeEncodings() {
		f.Add(b)
	}
	f.Fuzz(func(t *testing.T, b []byte) { checkDecoding(t, b) })
}

func TestNoAllocs(t *testing.T) {
	wide := bytes.Repeat([]byte{0x5a}, 64)
	eachKernel(t, func(t *testing.T) {
		testutil.NoAllocs(t, "arithmetic", func() {
			k := must(NewScalar().SetUniformBytes(wide))
			must(k.SetBytesWithClamping(k.MultiplyAdd(k, k, k).Invert(k).Bytes()))
			v := NewGeneratorPoint()
			v.ScalarBaseMult(k).ScalarMult(k, v).VarTimeDoubleScalarBaseMult(k, v, k).Add(v, v).MultByCofactor(v)
			copy(wide, must(v.SetBytes(v.Bytes())).BytesMontgomery())
		})
	})
}

func BenchmarkPoint(b *testing.B) {
	k := must(NewScalar().SetUniformBytes(testutil.NewRand(b).Bytes(64)))
	v := NewGeneratorPoint()
	encoded := v.Bytes()
	key := ed25519.NewKeyFromSeed(encoded)
	signature := ed25519.Sign(key, encoded)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"ScalarBaseMult", func() { v.ScalarBaseMult(k) }},
		{"ScalarMult", func() { v.ScalarMult(k, v) }},
		{"VarTimeDouble", func() { v.VarTimeDoubleScalarBaseMult(k, v, k) }},
		{"Bytes", func() { v.Bytes() }},
		{"SetBytes", func() { must(v.SetBytes(encoded)) }},
		{"GoSign", func() { ed25519.Sign(key, encoded) }},
		{"GoVerify", func() { ed25519.Verify(ed25519.PublicKey(key[32:]), encoded, signature) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}
