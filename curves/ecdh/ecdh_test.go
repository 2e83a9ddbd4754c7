package ecdh

//lint:file-ignore SA1019 crypto/elliptic is the only oracle for P-224

import (
	"bytes"
	stdecdh "crypto/ecdh"
	"crypto/elliptic"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type testCurve struct {
	Curve
	size   int
	std    stdecdh.Curve  // nil for P-224
	points elliptic.Curve // nil for X25519
}

var (
	testX25519 = testCurve{X25519(), 32, stdecdh.X25519(), nil}
	nistCurves = []testCurve{
		{P224(), 28, nil, elliptic.P224()},
		{P256(), 32, stdecdh.P256(), elliptic.P256()},
		{P384(), 48, stdecdh.P384(), elliptic.P384()},
		{P521(), 66, stdecdh.P521(), elliptic.P521()},
	}
	allCurves = append(slices.Clone(nistCurves), testX25519)
)

func eachCurve(t *testing.T, curves []testCurve, test func(*testing.T, testCurve)) {
	for _, c := range curves {
		t.Run(fmt.Sprint(c.Curve), func(t *testing.T) { test(t, c) })
	}
}

// parse decodes a public key by the function for its form.
func (c testCurve) parse(key []byte) (*PublicKey, error) {
	if len(key) > 0 && key[0]&^1 == tagCompressed {
		return ParseCompressedPublicKey(c.Curve, key)
	}
	return c.NewPublicKey(key)
}

func eachKernel(t *testing.T, test func(*testing.T)) {
	testutil.EachKernel(t, test, backend.Field, backend.NISTCurves, backend.Curve25519, backend.X25519, backend.TableScan)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantError(t *testing.T, what string, err error, cause string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), "ecdh: ") || !strings.Contains(err.Error(), cause) {
		t.Errorf("%s: got error %v, want one about %q", what, err, cause)
	}
}

func (c testCurve) padded(x *big.Int) []byte { return x.FillBytes(make([]byte, c.size)) }

func TestWithStandardLibrary(t *testing.T) {
	eachCurve(t, allCurves[1:], func(t *testing.T, c testCurve) {
		eachKernel(t, func(t *testing.T) {
			random := testutil.NewRand(t)
			ours, theirs := must(c.GenerateKey(random)), must(c.std.NewPrivateKey(must(c.GenerateKey(random)).Bytes()))
			got := must(ours.ECDH(must(c.NewPublicKey(theirs.PublicKey().Bytes()))))
			want := must(theirs.ECDH(must(c.std.NewPublicKey(ours.PublicKey().Bytes()))))
			if !bytes.Equal(got, want) {
				t.Errorf("shared %x, want %x", got, want)
			}
			imported := must(c.NewPrivateKey(theirs.Bytes()))
			if !bytes.Equal(imported.Bytes(), theirs.Bytes()) || !bytes.Equal(imported.PublicKey().Bytes(), theirs.PublicKey().Bytes()) {
				t.Errorf("key %x changes on import", theirs.Bytes())
			}
		})
	})
}

// Near 0 and n, a windowed multiplication meets infinity or adds equal points.
func TestExceptionalScalars(t *testing.T) {
	reach := int64(64)
	if testing.Short() {
		reach = 2
	}
	eachCurve(t, nistCurves, func(t *testing.T, c testCurve) {
		params := c.points.Params()
		peer := must(c.GenerateKey(testutil.NewRand(t))).PublicKey()
		peerX, peerY := elliptic.Unmarshal(c.points, peer.Bytes())
		// Package nist tries these on every kernel.
		x, y, sharedX, sharedY := params.Gx, params.Gy, peerX, peerY
		for i := range reach {
			k := big.NewInt(i + 1)
			for d, y := range map[*big.Int]*big.Int{k: y, new(big.Int).Sub(params.N, k): new(big.Int).Sub(params.P, y)} {
				key := must(c.NewPrivateKey(c.padded(d)))
				if !bytes.Equal(key.PublicKey().Bytes(), elliptic.Marshal(c.points, x, y)) || !bytes.Equal(must(key.ECDH(peer)), c.padded(sharedX)) {
					t.Errorf("wrong answer for d = %x", d)
				}
			}
			x, y = c.points.Add(x, y, params.Gx, params.Gy)
			sharedX, sharedY = c.points.Add(sharedX, sharedY, peerX, peerY)

			_, err := c.NewPrivateKey(c.padded(k.Add(params.N, big.NewInt(i))))
			wantError(t, fmt.Sprint("n + ", i), err, "out of range")
		}
	})
}

func TestCompressed(t *testing.T) {
	eachCurve(t, nistCurves, func(t *testing.T, c testCurve) {
		random := testutil.NewRand(t)
		key := must(c.GenerateKey(random))
		for forms := map[byte]bool{}; len(forms) < 2; {
			public := must(c.GenerateKey(random)).PublicKey()
			x, y := elliptic.Unmarshal(c.points, public.Bytes())
			want := elliptic.MarshalCompressed(c.points, x, y)
			forms[want[0]] = true
			if got := public.BytesCompressed(); !bytes.Equal(got, want) {
				t.Errorf("got %x, want %x", got, want)
			}
			_, err := c.NewPublicKey(want)
			wantError(t, "a compressed point", err, "use ParseCompressedPublicKey")
			_, err = ParseCompressedPublicKey(c.Curve, public.Bytes())
			wantError(t, "an uncompressed point", err, "use NewPublicKey")
			parsed := must(ParseCompressedPublicKey(c.Curve, want))
			if !parsed.Equal(public) || !bytes.Equal(must(key.ECDH(parsed)), must(key.ECDH(public))) {
				t.Errorf("%x is another key once decompressed", want)
			}
		}
	})
}

func TestBadLengths(t *testing.T) {
	eachCurve(t, allCurves, func(t *testing.T, c testCurve) {
		key := must(c.GenerateKey(testutil.NewRand(t)))
		for _, good := range [][]byte{key.PublicKey().Bytes(), key.PublicKey().BytesCompressed()} {
			for _, bad := range [][]byte{nil, good[:1], good[:len(good)-1], append(good, 0)} {
				_, err := c.parse(bad)
				wantError(t, fmt.Sprintf("public key %x", bad), err, "length")
			}
		}
		for _, bad := range [][]byte{nil, key.Bytes()[1:], append([]byte{0}, key.Bytes()...)} {
			_, err := c.NewPrivateKey(bad)
			wantError(t, fmt.Sprintf("private key %x", bad), err, "length")
		}
	})
}

func TestBadNISTKeys(t *testing.T) {
	eachCurve(t, nistCurves, func(t *testing.T, c testCurve) {
		params := c.points.Params()
		x, y, p, zero := c.padded(params.Gx), c.padded(params.Gy), c.padded(params.P), make([]byte, c.size)
		noPoint := slices.Concat([]byte{2}, zero)
		for x, _ := elliptic.UnmarshalCompressed(c.points, noPoint); x != nil; x, _ = elliptic.UnmarshalCompressed(c.points, noPoint) {
			noPoint[c.size]++
		}
		for cause, keys := range map[string][][]byte{
			"infinity":         {{0}},
			"not on the curve": {slices.Concat([]byte{4}, y, x), slices.Concat([]byte{4}, zero, zero), noPoint},
			"not below":        {slices.Concat([]byte{4}, p, y), slices.Concat([]byte{4}, x, p), slices.Concat([]byte{3}, p)},
			"starts with":      {slices.Concat([]byte{6}, x, y), slices.Concat([]byte{7}, x, y), slices.Concat([]byte{1}, x)},
		} {
			for _, key := range keys {
				_, err := c.parse(key)
				wantError(t, fmt.Sprintf("%x", key), err, cause)
			}
		}
		for _, key := range [][]byte{zero, bytes.Repeat([]byte{0xff}, c.size)} {
			_, err := c.NewPrivateKey(key)
			wantError(t, fmt.Sprintf("%x", key), err, "out of range")
		}
	})
}

func TestBadPeers(t *testing.T) {
	random := testutil.NewRand(t)
	for _, c := range allCurves {
		key := must(c.GenerateKey(random))
		for _, peer := range []*PublicKey{nil, {}} {
			_, err := key.ECDH(peer)
			wantError(t, "no peer", err, "uninitialised")
		}
		other := testX25519
		if c == other {
			other = nistCurves[1]
		}
		_, err := key.ECDH(must(other.GenerateKey(random)).PublicKey())
		wantError(t, "another curve", err, "different curves")
	}
	for _, u := range [][32]byte{{0}, {1}, {31: 0x80}} {
		shared, err := must(X25519().GenerateKey(random)).ECDH(must(X25519().NewPublicKey(u[:])))
		if wantError(t, fmt.Sprintf("u = %x", u), err, "low order"); shared != nil {
			t.Errorf("u = %x gave a result", u)
		}
	}
}

// FuzzPublicKey checks that a peer's bytes get Go's verdict and Go's answer.
func FuzzPublicKey(f *testing.F) {
	var keys []*PrivateKey
	for i, c := range allCurves {
		keys = append(keys, must(c.GenerateKey(testutil.NewRand(f))))
		f.Add(uint8(i), keys[i].PublicKey().Bytes())
		f.Add(uint8(i), keys[i].PublicKey().BytesCompressed())
		f.Add(uint8(i), []byte{0})
	}
	f.Fuzz(func(t *testing.T, index uint8, data []byte) {
		c, key := allCurves[int(index)%len(keys)], keys[int(index)%len(keys)]
		var got []byte
		peer, err := c.parse(data)
		if err == nil {
			if !bytes.Equal(peer.Bytes(), data) && !bytes.Equal(peer.BytesCompressed(), data) {
				t.Errorf("re-encoded as %x", peer.Bytes())
			}
			got, err = key.ECDH(peer)
		}
		if want := c.oracle(key.Bytes(), data); !bytes.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("got %x, %v, want %x", got, err, want)
		}
	})
}

// oracle returns the standard library's shared secret, or nil.
func (c testCurve) oracle(private, public []byte) (shared []byte) {
	if c.points == nil {
		if peer, err := c.std.NewPublicKey(public); err == nil {
			shared, _ = must(c.std.NewPrivateKey(private)).ECDH(peer)
		}
		return shared
	}
	x, y := elliptic.Unmarshal(c.points, public)
	if x == nil {
		if x, y = elliptic.UnmarshalCompressed(c.points, public); x == nil {
			return nil
		}
	}
	x, _ = c.points.ScalarMult(x, y, private)
	return c.padded(x)
}
