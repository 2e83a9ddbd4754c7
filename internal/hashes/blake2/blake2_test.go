package blake2_test

import (
	"bytes"
	"encoding"
	"fmt"
	"hash"
	"io"
	"slices"
	"testing"

	xb "golang.org/x/crypto/blake2b"
	xs "golang.org/x/crypto/blake2s"

	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type constructor func(key []byte) (hash.Hash, error)

// under returns a constructor of the hash under a valid key.
func (c constructor) under(key []byte) func() hash.Hash {
	return func() hash.Hash { return must(c(key)) }
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type xof interface {
	io.ReadWriter
	Reset()
}

// A variant is one of the two packages, beside x/crypto's.
type variant struct {
	primitive        *backend.Primitive
	size             int
	ours, theirs     constructor
	sum, theirSum    func([]byte) []byte
	newXOF, theirXOF func(length uint32, key []byte) (xof, error)
	clone            func(xof) xof
}

var variants = map[string]variant{
	"s": {
		backend.BLAKE2s, 32, blake2s.New256, xs.New256,
		func(m []byte) []byte { d := blake2s.Sum256(m); return d[:] },
		func(m []byte) []byte { d := xs.Sum256(m); return d[:] },
		func(n uint32, key []byte) (xof, error) { return blake2s.NewXOF(uint16(n), key) },
		func(n uint32, key []byte) (xof, error) { return xs.NewXOF(uint16(n), key) },
		func(x xof) xof { return x.(blake2s.XOF).Clone() },
	},
	"b": {
		backend.BLAKE2b, 64, blake2b.New512, xb.New512,
		func(m []byte) []byte { d := blake2b.Sum512(m); return d[:] },
		func(m []byte) []byte { d := xb.Sum512(m); return d[:] },
		func(n uint32, key []byte) (xof, error) { return blake2b.NewXOF(n, key) },
		func(n uint32, key []byte) (xof, error) { return xb.NewXOF(n, key) },
		func(x xof) xof { return x.(blake2b.XOF).Clone() },
	},
}

func eachVariant(t *testing.T, test func(t *testing.T, v variant)) {
	for name, v := range variants {
		t.Run(name, func(t *testing.T) { test(t, v) })
	}
}

func eachKernel(t *testing.T, test func(t *testing.T, v variant)) {
	eachVariant(t, func(t *testing.T, v variant) {
		testutil.EachKernel(t, func(t *testing.T) { test(t, v) }, v.primitive)
	})
}

func written(h hash.Hash, msg []byte) hash.Hash {
	h.Write(msg)
	return h
}

func save(h hash.Hash) []byte { return must(h.(encoding.BinaryMarshaler).MarshalBinary()) }

func restore(h hash.Hash, saved []byte) error {
	return h.(encoding.BinaryUnmarshaler).UnmarshalBinary(saved)
}

func TestHash(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		for _, key := range [][]byte{nil, testutil.NewRand(t).Bytes(v.size)} {
			testutil.Hash(t, v.ours.under(key), v.theirs.under(key))
		}
	})
}

func TestSum(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		const long = 1<<17 + 5
		data, region := testutil.NewRand(t).Bytes(long), testutil.NewGuarded(t, long)
		for _, n := range append(testutil.Lengths(1100), long) {
			for _, place := range testutil.Placements {
				if got, want := v.sum(place(region, data[:n])), v.theirSum(data[:n]); !bytes.Equal(got, want) {
					t.Fatalf("%d bytes: got %x, want %x", n, got, want)
				}
			}
		}
		testutil.NoAllocs(t, "hashing a local array", func() {
			var msg [200]byte
			blake2s.Sum256(msg[:])
			blake2b.Sum512(msg[:])
		})
	})
}

// Every size of key and digest gives x/crypto's digest or its error.
func TestSizes(t *testing.T) {
	pairs := [][2]constructor{
		{blake2s.New128, xs.New128}, {blake2s.New256, xs.New256},
		{blake2b.New256, xb.New256}, {blake2b.New384, xb.New384}, {blake2b.New512, xb.New512},
	}
	for size := -1; size <= 65; size++ {
		pairs = append(pairs, [2]constructor{
			func(key []byte) (hash.Hash, error) { return blake2b.New(size, key) },
			func(key []byte) (hash.Hash, error) { return xb.New(size, key) },
		})
	}
	data, region := testutil.NewRand(t).Bytes(200), testutil.NewGuarded(t, 200)
	for i, pair := range pairs {
		for n := range 66 {
			key := testutil.Placements[n%len(testutil.Placements)](region, data[:n])
			ours, err := pair[0](key)
			theirs, want := pair[1](key)
			if fmt.Sprint(err) != fmt.Sprint(want) {
				t.Fatalf("pair %d, key of %d: got error %v, want %v", i, n, err, want)
			}
			clear(key) // the hash must not keep the caller's buffer
			for _, msg := range [][]byte{nil, data} {
				if err == nil && !bytes.Equal(written(ours, msg).Sum(nil), written(theirs, msg).Sum(nil)) {
					t.Fatalf("pair %d, key of %d: wrong digest of %d bytes", i, n, len(msg))
				}
			}
		}
	}
	if blake2b.Sum256(data) != xb.Sum256(data) || blake2b.Sum384(data) != xb.Sum384(data) {
		t.Error("Sum256 or Sum384 is wrong")
	}
}

func TestSavedState(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		ours, theirs := v.ours.under(nil), v.theirs.under(nil)
		msg := testutil.NewRand(t).Bytes(6*v.size + 3)
		for cut := range msg {
			// In two pieces, x/crypto saves stale bytes after the pending ones. We save none.
			mine := save(written(written(ours(), msg[:cut/2]), msg[cut/2:cut]))
			stale := save(written(written(theirs(), msg[:cut/2]), msg[cut/2:cut]))
			if want := save(written(theirs(), msg[:cut])); !bytes.Equal(mine, want) {
				t.Fatalf("after %d bytes: saved\n%x, want\n%x", cut, mine, want)
			}
			for _, h := range []hash.Hash{ours(), theirs()} {
				for _, saved := range [][]byte{mine, stale} {
					if err := restore(h, saved); err != nil {
						t.Fatal(err)
					}
					if !bytes.Equal(h.Sum(nil), v.theirSum(msg[:cut])) || !bytes.Equal(written(h, msg[cut:]).Sum(nil), v.theirSum(msg)) {
						t.Fatalf("after %d bytes: wrong digest from a restored %T", cut, h)
					}
				}
			}
		}
		_, got := must(v.ours(msg[:1])).(encoding.BinaryMarshaler).MarshalBinary()
		_, want := must(v.theirs(msg[:1])).(encoding.BinaryMarshaler).MarshalBinary()
		if got == nil || got.Error() != want.Error() {
			t.Errorf("saving a MAC: got %v, want %v", got, want)
		}
	})
}

// Only a saved state can reach the counter's carry, or BLAKE2s's other sizes. The
// answers are from x/crypto under the purego tag, since its BLAKE2b assembly for
// amd64 miscounts from 2⁶³ bytes on.
func TestCarry(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		word, msg := v.size/8, make([]byte, 8*v.size)
		var digests []byte
		for n := 1; n <= len(msg); n += v.size - 1 {
			saved, h := save(must(v.theirs(nil))), must(v.ours(nil))
			copy(saved[3+8*word:], bytes.Repeat([]byte{0xff}, word-1))
			saved[3+10*word] = byte(1 + n%v.size)
			if err := restore(h, saved); err != nil {
				t.Fatal(err)
			}
			digests = written(h, msg[:n]).Sum(digests)
		}
		want := map[int]string{32: "c1ecd2c3c0a1012ff63aba2680441d6e", 64: "cc996d0c02602c33a1b09a0b24617cc5"}[v.size]
		if got := fmt.Sprintf("%.16x", v.theirSum(digests)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestDamagedState(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		r := testutil.NewRand(t)
		good, h := save(written(must(v.theirs(nil)), r.Bytes(150))), written(must(v.ours(nil)), r.Bytes(9))
		before := save(h)
		refuse := func(saved []byte) error {
			err := restore(h, saved)
			if err == nil || !bytes.Equal(save(h), before) {
				t.Fatalf("accepted, or changed by, %x", saved)
			}
			return err
		}
		with := func(i, b int) []byte { return slices.Concat(good[:i], []byte{byte(b)}, good[i+1:]) }
		bad := [][]byte{slices.Concat(good, []byte{0}), with(0, 'x'), with(1, 'x'), with(2, int(good[2]^'s'^'b'))}
		for n := range good {
			bad = append(bad, good[:n:n])
		}
		for _, saved := range bad {
			if got, want := refuse(saved), restore(must(v.theirs(nil)), saved); got.Error() != want.Error() {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
		size := 3 + 10*v.size/8
		refuse(with(size, 0))
		refuse(with(size, v.size+1))
		refuse(with(len(good)-1, 2*v.size+1))
	})
}

func TestXOF(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		r := testutil.NewRand(t)
		for _, length := range append(testutil.Lengths(3*v.size+1), 1000, 65534) {
			key, msg := r.Bytes(r.IntN(v.size+1)), r.Bytes(r.IntN(300))
			ours, theirs := must(v.newXOF(uint32(length), key)), must(v.theirXOF(uint32(length), key))
			for range 2 {
				ours.Write(msg)
				theirs.Write(msg)
				for range 8 {
					got := make([]byte, r.IntN(2*v.size))
					want, original := slices.Clone(got), ours
					ours = v.clone(ours)
					original.Reset()
					n, err := ours.Read(got)
					if m, wantErr := theirs.Read(want); n != m || err != wantErr || !bytes.Equal(got, want) {
						t.Fatalf("length %d: read %d, %v, %x; want %d, %v, %x", length, n, err, got, m, wantErr, want)
					}
				}
				ours.Reset()
				theirs.Reset()
			}
		}
	})
}

func TestXOFMisuse(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		outcomes := func(newXOF func(uint32, []byte) (xof, error)) (s string) {
			_, long := newXOF(1<<32-1, nil)
			_, key := newXOF(1, make([]byte, v.size+1))
			defer func() { s = fmt.Sprintln(long, key, recover()) }()
			x := must(newXOF(1, nil))
			x.Read(nil)
			x.Write(nil)
			return ""
		}
		if got, want := outcomes(v.newXOF), outcomes(v.theirXOF); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestKeyStaysHiddenInDumps(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		r := testutil.NewRand(t)
		key, other, msg, out := r.Bytes(v.size), r.Bytes(v.size), make([]byte, 300), make([]byte, 100)
		testutil.KeyPrintsNoSecret(t, must(v.ours(key)), must(v.ours(other)))
		testutil.KeyPrintsNoSecret(t, must(v.newXOF(0, key)), must(v.newXOF(0, other)))
		// The state after the key serves a forger as well as the key does.
		state := save(written(must(v.theirs(nil)), nil))
		state[3+v.size/8-2] ^= byte(v.size)
		h := must(v.theirs(nil))
		restore(h, state)
		state = save(written(h, slices.Concat(key, msg[:v.size+1])))[3:][:v.size]
		for word := range slices.Chunk(state, v.size/8) {
			slices.Reverse(word)
		}
		testutil.NoSecretInDumps(t, func() {
			h := must(v.ours(key))
			written(h, msg[:9]).Sum(out[:0])
			must(h.(hash.Cloner).Clone()).Reset()
			x := must(v.newXOF(0, key))
			x.Write(msg)
			v.clone(x).Read(out)
		}, key, state)
	})
}

func BenchmarkSum(b *testing.B) {
	for _, size := range []int{64, 16384} {
		msg := make([]byte, size)
		run := func(name string, sum func()) {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				for range b.N {
					sum()
				}
			})
		}
		run("s/x", func() { xs.Sum256(msg) })
		run("b/x", func() { xb.Sum512(msg) })
		for name := range testutil.Kernels(backend.BLAKE2s) {
			run("s/"+name, func() { blake2s.Sum256(msg) })
		}
		for name := range testutil.Kernels(backend.BLAKE2b) {
			run("b/"+name, func() { blake2b.Sum512(msg) })
		}
	}
}

func TestStateCannotRemoveAKey(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		mac := must(v.ours([]byte("key")))
		before := mac.Sum(nil)
		if err := restore(mac, save(must(v.ours(nil)))); err == nil || !bytes.Equal(mac.Sum(nil), before) {
			t.Errorf("a MAC took the state of a plain hash (error: %v)", err)
		}
	})
}
