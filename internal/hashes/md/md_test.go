package md

import (
	"bytes"
	"crypto"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
	"hash"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type variant struct {
	Kind
	oracle    crypto.Hash
	primitive *backend.Primitive
}

var variants = []variant{
	{SHA1, crypto.SHA1, backend.SHA1},
	{SHA224, crypto.SHA224, backend.SHA256},
	{SHA256, crypto.SHA256, backend.SHA256},
	{SHA384, crypto.SHA384, backend.SHA512},
	{SHA512_224, crypto.SHA512_224, backend.SHA512},
	{SHA512_256, crypto.SHA512_256, backend.SHA512},
	{SHA512, crypto.SHA512, backend.SHA512},
}

func (v variant) new() hash.Hash {
	if v.Kind == SHA1 {
		return NewSHA1()
	}
	return New(v.Kind)
}

func (v variant) want(msg []byte) []byte {
	h := v.oracle.New()
	h.Write(msg)
	return h.Sum(nil)
}

func eachVariant(t *testing.T, test func(*testing.T, variant)) {
	for _, v := range variants {
		t.Run(strings.ReplaceAll(v.String(), "/", "_"), func(t *testing.T) { test(t, v) })
	}
}

func eachKernel(t *testing.T, test func(*testing.T, variant)) {
	eachVariant(t, func(t *testing.T, v variant) {
		testutil.EachKernel(t, func(t *testing.T) { test(t, v) }, v.primitive)
	})
}

func TestHash(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) { testutil.Hash(t, v.new, v.oracle.New) })
}

func TestSum(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		lengths := testutil.Lengths(1100)
		if !testing.Short() {
			lengths = append(lengths, buffer.Chunk, 2*buffer.Chunk+MaxBlockSize+1)
		}
		data := testutil.NewRand(t).Bytes(lengths[len(lengths)-1])
		region := testutil.NewGuarded(t, len(data))
		out := testutil.NewGuarded(t, MaxSize).AtEnd(make([]byte, v.Size()))
		for _, n := range lengths {
			want := v.want(data[:n])
			for _, place := range testutil.Placements {
				clear(out)
				if v.Sum(out, place(region, data[:n])); !bytes.Equal(out, want) {
					t.Fatalf("%d bytes: got %x, want %x", n, out, want)
				}
			}
		}
	})
}

// compressors has one kind for each compression function.
var compressors = map[Kind]*backend.Primitive{SHA1: backend.SHA1, SHA256: backend.SHA256, SHA512: backend.SHA512}

// Input that ends at a guard page takes every alignment as its partial block,
// which Blocks must ignore, grows. The hash value starts at random, at either
// alignment that its type allows, between two that must not change.
func TestBlocksEqualReference(t *testing.T) {
	for k, primitive := range compressors {
		testutil.EachKernel(t, func(t *testing.T) {
			random := testutil.NewRand(t)
			lengths := append(testutil.Lengths(10*k.BlockSize()), buffer.Chunk, buffer.Chunk+k.BlockSize(), 2*buffer.Chunk+1)
			guarded := testutil.NewGuarded(t, 2*buffer.Chunk+1)
			for i, n := range lengths {
				p := [][]byte{random.Bytes(n), random.Bytes(n), make([]byte, n), bytes.Repeat([]byte{0xff}, n)}[random.IntN(4)]
				var start [4]struct {
					_ uint64
					State
				}
				s := &start[1+i%2].State
				for j := range 8 {
					s.h32[j], s.h64[j] = random.Uint32(), random.Uint64()
				}
				want := start
				Compressor{kind: k}.Blocks(&want[1+i%2].State, p[:n-n%k.BlockSize()])
				for _, place := range testutil.Placements {
					got := start
					if k.Select().Blocks(&got[1+i%2].State, place(guarded, p)); got != want {
						t.Fatalf("%v of %d bytes: got %x, want %x", k, n, got, want)
					}
				}
			}
			testutil.NoAllocs(t, "Blocks", func() { k.Select().Blocks(new(State), make([]byte, MaxBlockSize)) })
		}, primitive)
	}
}

func BenchmarkBlocks(b *testing.B) {
	p := make([]byte, 16<<10)
	for k, primitive := range compressors {
		for name := range testutil.Kernels(primitive) {
			c := k.Select()
			b.Run(k.String()+"/"+name, func(b *testing.B) {
				b.SetBytes(int64(len(p)))
				for b.Loop() {
					c.Blocks(new(State), p)
				}
			})
		}
	}
}

func TestResume(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		msg, done := testutil.NewRand(t).Bytes(300), v.BlockSize()
		var s State
		v.Start(&s)
		v.Select().Blocks(&s, msg[:done])
		var d Digest
		d.Resume(v.Kind, &s, uint64(done))
		d.Add(msg[done:])
		if got, want := (&Hash{new(&d)}).Sum(nil), v.want(msg); !bytes.Equal(got, want) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

// The standard library drops the high word of a 128-bit length, so it is no
// oracle from 2⁶¹ bytes on.
func TestPadLongLength(t *testing.T) {
	want := make([]byte, 128)
	want[0], want[119], want[126] = 0x80, 5, 4
	if got := SHA512.Pad(make([]byte, 256), 0, 5<<61+128); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestResetForgets(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		d := New(v.Kind)
		d.Write(testutil.NewRand(t).Bytes(250))
		if d.Reset(); **d.d != **New(v.Kind).d {
			t.Error("Reset left some of the message behind")
		}
	})
}

func TestPreemptible(t *testing.T) {
	for k, primitive := range compressors {
		testutil.Preemptible(t, func(buf []byte) { New(k).Write(buf) })
		testutil.EachKernel(t, func(t *testing.T) {
			testutil.Preemptible(t, func(buf []byte) { k.Sum(make([]byte, MaxSize), buf) })
		}, primitive)
	}
}

func TestConstantTimeSum(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		msg, h := testutil.NewRand(t).Bytes(300), NewSHA1()
		for n := range len(msg) { // a byte at a time, which leaves stale ones in the buffer
			want := append([]byte("prefix"), variants[0].want(msg[:n])...)
			if got := h.ConstantTimeSum([]byte("prefix")); !bytes.Equal(got, want) {
				t.Fatalf("%d bytes: got %x, want %x", n, got, want)
			}
			h.Write(msg[n : n+1])
		}
		testutil.NoAllocs(t, "ConstantTimeSum", func() { h.ConstantTimeSum(msg[:0]) })
	}, backend.SHA1)
}
