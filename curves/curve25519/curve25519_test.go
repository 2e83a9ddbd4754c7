package curve25519_test

import (
	"bytes"
	"encoding/hex"
	"math/big"
	"slices"
	"strings"
	"testing"

	xcurve "golang.org/x/crypto/curve25519"

	"github.com/ctcrypto/ctcrypto/curves/curve25519"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// edgePoints returns every encoding of a point of low order, and their neighbours.
func edgePoints() (points [][]byte) {
	values := [][]byte{{9}}
	for _, orderEight := range []string{
		"00b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0",
		"57119fd0dd4e22d8868e1c58c45c44045bef839c55b1d0b1248c50a3bc959c5f",
	} {
		u, _ := hex.DecodeString(orderEight)
		values = append(values, u)
	}
	top := new(big.Int).Lsh(big.NewInt(1), 255)
	for _, d := range []int64{0, 1, 2} {
		values = append(values, big.NewInt(d).Bytes())
	}
	for _, d := range []int64{21, 20, 19, 18, 17, 10, 1} { // p is 2^255 - 19
		values = append(values, new(big.Int).Sub(top, big.NewInt(d)).Bytes())
	}
	for _, v := range values {
		for _, topBit := range []byte{0, 0x80} {
			u := make([]byte, 32)
			copy(u[32-len(v):], v)
			u[0] |= topBit
			slices.Reverse(u)
			points = append(points, u)
		}
	}
	return points
}

// compare holds X25519 to x/crypto's, and returns its error.
func compare(t *testing.T, scalar, point []byte) error {
	t.Helper()
	k, u := bytes.Clone(scalar), bytes.Clone(point)
	want, wantErr := xcurve.X25519(k, u)
	got, err := curve25519.X25519(scalar, point)
	if !bytes.Equal(got, want) || (got == nil) != (want == nil) || (err == nil) != (wantErr == nil) {
		t.Errorf("X25519(%x, %x) = %x, %v, want %x, %v", k, u, got, err, want, wantErr)
	}
	if !bytes.Equal(scalar, k) || !bytes.Equal(point, u) {
		t.Errorf("X25519(%x, %x) changed an argument", k, u)
	}
	return err
}

func TestEqualsXCrypto(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		scalars, points, out := testutil.NewGuarded(t, 32), testutil.NewGuarded(t, 32), testutil.NewGuarded(t, 32)
		for _, scalar := range [][]byte{make([]byte, 32), bytes.Repeat([]byte{0xff}, 32), r.Bytes(32)} {
			compare(t, scalars.AtEnd(scalar), curve25519.Basepoint)
			refused := 0
			for i, point := range append(edgePoints(), r.Bytes(32), r.Bytes(32)) {
				place := []func(testutil.Guarded, []byte) []byte{testutil.Guarded.AtStart, testutil.Guarded.AtEnd}[i%2]
				k, u := place(scalars, scalar), place(points, point)
				want, _ := xcurve.X25519(k, u)
				if err := compare(t, k, u); err != nil {
					refused, want = refused+1, make([]byte, 32)
					if !strings.Contains(err.Error(), "low order point") {
						t.Errorf("point %x: error %q does not name the cause", u, err)
					}
				}
				dst := place(out, r.Bytes(32))
				if curve25519.ScalarMult((*[32]byte)(dst), (*[32]byte)(k), (*[32]byte)(u)); !bytes.Equal(dst, want) {
					t.Errorf("ScalarMult(%x, %x) = %x, want %x", k, u, dst, want)
				}
			}
			if refused != 14 {
				t.Errorf("%d points were refused, want the 14 encodings of low order", refused)
			}
		}
	}, backend.X25519)
}

func TestEveryLength(t *testing.T) {
	r := testutil.NewRand(t)
	scalars, points := testutil.NewGuarded(t, 65), testutil.NewGuarded(t, 65)
	for n := range 66 {
		for what, err := range map[string]error{
			"scalar": compare(t, scalars.AtEnd(r.Bytes(n)), curve25519.Basepoint),
			"point":  compare(t, r.Bytes(32), points.AtEnd(r.Bytes(n))),
		} {
			if n != 32 && (err == nil || !strings.Contains(err.Error(), what+" has length")) {
				t.Errorf("a %s of %d bytes: error %v", what, n, err)
			}
		}
		compare(t, r.Bytes(32), curve25519.Basepoint[:min(n, 32)])
	}
	compare(t, nil, nil)
}

func TestArgumentsMayAlias(t *testing.T) {
	r := testutil.NewRand(t)
	scalar, point := [32]byte(r.Bytes(32)), [32]byte(r.Bytes(32))
	check := func(what string, got [32]byte, k, u []byte) {
		if want, _ := xcurve.X25519(k, u); !bytes.Equal(got[:], want) {
			t.Errorf("%s: %x, want %x", what, got, want)
		}
	}
	k, u, both, base := scalar, point, scalar, scalar
	curve25519.ScalarMult(&k, &k, &point)
	check("over the scalar", k, scalar[:], point[:])
	curve25519.ScalarMult(&u, &scalar, &u)
	check("over the point", u, scalar[:], point[:])
	curve25519.ScalarMult(&both, &both, &both)
	check("over both", both, scalar[:], scalar[:])
	curve25519.ScalarBaseMult(&base, &base)
	check("ScalarBaseMult", base, scalar[:], xcurve.Basepoint)
}

// As in x/crypto, X25519 takes Basepoint as it finds it, and ScalarBaseMult ignores it.
func TestChangedBasepoint(t *testing.T) {
	scalar := [32]byte(testutil.NewRand(t).Bytes(32))
	want, _ := xcurve.X25519(scalar[:], xcurve.Basepoint)
	for _, change := range []struct{ at, by byte }{{0, 9}, {0, 1}, {17, 1}, {31, 0x80}} {
		curve25519.Basepoint[change.at] ^= change.by
		compare(t, scalar[:], curve25519.Basepoint)
		var got [32]byte
		if curve25519.ScalarBaseMult(&got, &scalar); !bytes.Equal(got[:], want) {
			t.Errorf("with Basepoint %x, ScalarBaseMult = %x, want %x", curve25519.Basepoint, got, want)
		}
		curve25519.Basepoint[change.at] ^= change.by
	}
}

func TestArraysNeedNoAllocation(t *testing.T) {
	testutil.NoAllocs(t, "ScalarBaseMult and ScalarMult", func() {
		var scalar, point [32]byte
		curve25519.ScalarBaseMult(&point, &scalar)
		curve25519.ScalarMult(&point, &scalar, &point)
	})
}
