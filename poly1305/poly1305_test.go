package poly1305_test

import (
	"bytes"
	"fmt"
	"testing"

	//lint:ignore SA1019 it is the API that this package replaces
	peer "golang.org/x/crypto/poly1305"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

func eachKernel(t *testing.T, test func(*testing.T, *testutil.Rand)) {
	testutil.EachKernel(t, func(t *testing.T) { test(t, testutil.NewRand(t)) }, backend.Poly1305)
}

func newKey(rng *testutil.Rand) *[32]byte { return (*[32]byte)(rng.Bytes(32)) }

func peerSum(m []byte, key *[32]byte) (tag [poly1305.TagSize]byte) {
	peer.Sum(&tag, m, key)
	return tag
}

func checkSum(t *testing.T, m []byte, key *[32]byte) {
	t.Helper()
	var got [poly1305.TagSize]byte
	poly1305.Sum(&got, m, key)
	if want := peerSum(m, key); got != want {
		t.Fatalf("%d bytes under %x: got %x, want %x", len(m), *key, got, want)
	}
}

func TestLengthsAgainstGuardPages(t *testing.T) {
	eachKernel(t, func(t *testing.T, rng *testutil.Rand) {
		messages, keys := testutil.NewGuarded(t, 5000), testutil.NewGuarded(t, 32)
		for _, n := range testutil.Lengths(5000) {
			m, key := rng.Bytes(n), rng.Bytes(32)
			for _, place := range testutil.Placements {
				checkSum(t, place(messages, m), (*[32]byte)(place(keys, key)))
			}
		}
		checkSum(t, nil, newKey(rng))
	})
}

func TestUnaligned(t *testing.T) {
	eachKernel(t, func(t *testing.T, rng *testutil.Rand) {
		data := rng.Bytes(5000)
		for offset := range 64 {
			for _, n := range []int{31, 300, 4700} {
				checkSum(t, data[offset:][:n], (*[32]byte)(data[offset:]))
			}
		}
	})
}

func TestAcrossChunks(t *testing.T) {
	eachKernel(t, func(t *testing.T, rng *testutil.Rand) {
		data := rng.Bytes(3 * buffer.Chunk)
		for _, extra := range []int{-1, 0, 1, 15, 16, 17, 1000, buffer.Chunk, 2*buffer.Chunk - 1} {
			checkSum(t, data[:buffer.Chunk+extra], newKey(rng))
		}
	})
}

func TestPreemptible(t *testing.T) {
	eachKernel(t, func(t *testing.T, rng *testutil.Rand) {
		key := newKey(rng)
		testutil.Preemptible(t, func(m []byte) { poly1305.Sum(new([16]byte), m, key) })
	})
}

func TestPieces(t *testing.T) {
	eachKernel(t, func(t *testing.T, rng *testutil.Rand) {
		key, m := newKey(rng), rng.Bytes(700)
		check := func(pieces ...[]byte) {
			t.Helper()
			mac := poly1305.New(key)
			for _, piece := range pieces {
				piece = bytes.Clone(piece)
				if n, err := mac.Write(piece); n != len(piece) || err != nil {
					t.Fatalf("Write of %d bytes returned %d, %v", len(piece), n, err)
				}
				clear(piece)
			}
			if got, want := mac.Sum(nil), peerSum(bytes.Join(pieces, nil), key); !bytes.Equal(got, want[:]) {
				t.Fatalf("%x: got %x, want %x", pieces, got, want)
			}
		}
		check()
		for i := range len(m) + 1 {
			check(m[:i], nil, m[i:])
		}
		for n := range 50 {
			for j := range n + 1 {
				for i := range j + 1 {
					check(m[:i], m[i:j], m[j:n])
				}
			}
		}
		var single [][]byte
		for i := range m {
			single = append(single, m[i:i+1])
		}
		check(single...)
	})
}

func TestVerify(t *testing.T) {
	rng := testutil.NewRand(t)
	key, m := newKey(rng), rng.Bytes(37)
	tag := peerSum(m, key)
	mac := poly1305.New(key)
	mac.Write(m)
	for bit := range 8 * len(tag) {
		wrong := tag
		wrong[bit/8] ^= 1 << (bit % 8)
		if poly1305.Verify(&wrong, m, key) || mac.Verify(wrong[:]) {
			t.Errorf("accepted a tag with bit %d flipped", bit)
		}
	}
	for _, wrong := range [][]byte{nil, tag[:15], append(tag[:], 0)} {
		if mac.Verify(wrong) {
			t.Errorf("accepted a tag of %d bytes", len(wrong))
		}
	}
	if !poly1305.Verify(&tag, m, key) || !mac.Verify(tag[:]) {
		t.Error("refused the right tag")
	}
	if got := mac.Sum([]byte("tag:")); string(got) != "tag:"+string(tag[:]) || mac.Size() != len(tag) {
		t.Errorf("Sum after Verify gave %x, and Size %d", got, mac.Size())
	}
}

func TestTagMayOverwriteInputs(t *testing.T) {
	data := testutil.NewRand(t).Bytes(40)
	want := peerSum(data, (*[32]byte)(data))
	poly1305.Sum((*[16]byte)(data[12:]), data, (*[32]byte)(data))
	if !bytes.Equal(data[12:28], want[:]) {
		t.Errorf("got %x, want %x", data[12:28], want)
	}
}

func TestMisuse(t *testing.T) {
	summed, verified := poly1305.New(&[32]byte{1}), poly1305.New(&[32]byte{1})
	summed.Sum(nil)
	verified.Verify(nil)
	testutil.MustPanic(t, "after Sum", func() { summed.Write(nil) })
	testutil.MustPanic(t, "or Verify", func() { verified.Write([]byte{0}) })

	var zero poly1305.MAC
	testutil.MustPanic(t, "not made by New", func() { zero.Write(nil) })
	testutil.MustPanic(t, "not made by New", func() { zero.Verify(make([]byte, 16)) })
}

func TestPrintsNoSecret(t *testing.T) {
	rng := testutil.NewRand(t)
	a, b := poly1305.New(newKey(rng)), poly1305.New(newKey(rng))
	a.Write(rng.Bytes(20))
	b.Write(rng.Bytes(20))
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
}

func TestNoAllocs(t *testing.T) {
	eachKernel(t, func(t *testing.T, _ *testutil.Rand) {
		testutil.NoAllocs(t, "authenticating", func() {
			var (
				key [32]byte
				tag [poly1305.TagSize]byte
				m   [999]byte
			)
			poly1305.Sum(&tag, m[:], &key)
			poly1305.Verify(&tag, m[:], &key)
			mac := poly1305.New(&key)
			mac.Write(m[:])
			mac.Verify(mac.Sum(tag[:0]))
		})
	})
}

func BenchmarkSum(b *testing.B) {
	key, tag := newKey(testutil.NewRand(b)), new([poly1305.TagSize]byte)
	for _, n := range []int{13, 64, 256, 1350, 16384} {
		m := make([]byte, n)
		run := func(name string, sum func(*[16]byte, []byte, *[32]byte)) {
			b.Run(fmt.Sprintf("%d/%s", n, name), func(b *testing.B) {
				b.SetBytes(int64(n))
				for b.Loop() {
					sum(tag, m, key)
				}
			})
		}
		run("Go", peer.Sum)
		for name := range trial.Each(backend.Poly1305) {
			run(name, poly1305.Sum)
		}
	}
}

func TestCopiesAreSeparate(t *testing.T) {
	rand := testutil.NewRand(t)
	key, m := [32]byte(rand.Bytes(32)), rand.Bytes(70)
	h := poly1305.New(&key)
	h.Write(m[:20])
	fork := *h
	h.Write(rand.Bytes(30))
	fork.Write(m[20:])
	if !poly1305.Verify((*[poly1305.TagSize]byte)(fork.Sum(nil)), m, &key) {
		t.Error("a write to a MAC changed its copy")
	}
}
