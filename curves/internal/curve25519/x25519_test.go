package curve25519

import (
	"crypto/ecdh"
	"encoding/hex"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// standard is X25519 by crypto/ecdh, which reports zeros as an error.
func standard(t testing.TB, scalar, u *[32]byte) [32]byte {
	private, err := ecdh.X25519().NewPrivateKey(scalar[:])
	if err != nil {
		t.Fatal(err)
	}
	public, err := ecdh.X25519().NewPublicKey(u[:])
	if err != nil {
		t.Fatal(err)
	}
	secret, err := private.ECDH(public)
	if err != nil {
		return [32]byte{}
	}
	return [32]byte(secret)
}

func samples(t *testing.T) (list [][32]byte) {
	ones := strings.Repeat("ff", 30)
	for _, s := range []string{
		"00", "01", "02", "09", "ec" + ones + "7f", "ed" + ones + "7f", "ee" + ones + "7f", "ff" + ones + "7f",
		// Two values of u of order 8, and the scalar 5l - 1, which is clamped.
		"e0eb7a7c3b41b8ae1656e3faf19fc46ada098deb9c32b1fd866205165f49b800",
		"5f9c95bca3508c24b1d0b1559c83ef5b04445cc4581c8e86d8224eddd09f1157",
		"a023cdd083ef5bb82f10d62e59e15a6800000000000000000000000000000050",
	} {
		var b [32]byte
		if _, err := hex.Decode(b[:], []byte(s)); err != nil {
			t.Fatal(err)
		}
		list = append(list, b)
		b[31] |= 0x80
		list = append(list, b)
	}
	r := testutil.NewRand(t)
	for range 10 {
		list = append(list, [32]byte(r.Bytes(32)))
	}
	return list
}

func TestAgainstStandardLibrary(t *testing.T) {
	list := samples(t)
	testutil.EachKernel(t, func(t *testing.T) {
		for i, k := range list {
			got := k
			X25519Base(&got, &got)
			if want := standard(t, &k, &[32]byte{9}); got != want {
				t.Errorf("%x·9 = %x, want %x", k, got, want)
			}
			points := list
			if testing.Short() {
				points = list[len(list)-1-i:][:1]
			}
			for _, u := range points {
				overK, overU := k, u
				X25519(&overK, &overK, &u)
				X25519(&overU, &k, &overU)
				if want := standard(t, &k, &u); overK != want || overU != want {
					t.Errorf("%x·%x = %x and %x, want %x", k, u, overK, overU, want)
				}
			}
		}
	}, backend.Curve25519, backend.X25519)
}

func TestNoAllocs(t *testing.T) {
	testutil.NoAllocs(t, "X25519", func() {
		var k, u [32]byte
		X25519Base(&u, &k)
		X25519(&u, &k, &u)
	})
}
