package openssh

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"runtime"
	"slices"
	"sync"
	"testing"

	"golang.org/x/crypto/chacha20"

	//lint:ignore SA1019 It is Go's only public Poly1305, and so the oracle.
	"golang.org/x/crypto/poly1305"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var primitives = []*backend.Primitive{backend.OpenSSH, backend.ChaCha20, backend.Poly1305}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// oracle is the construction on x/crypto. It seals any bytes, packet or not.
func oracle(key []byte, seq uint32, packet []byte) []byte {
	nonce := binary.BigEndian.AppendUint32(make([]byte, 8), seq)
	out, split := bytes.Clone(packet), min(4, len(packet))
	must(chacha20.NewUnauthenticatedCipher(key[32:], nonce)).XORKeyStream(out[:split], out[:split])

	stream := must(chacha20.NewUnauthenticatedCipher(key[:32], nonce))
	var block [64]byte
	stream.XORKeyStream(block[:], block[:])
	stream.XORKeyStream(out[split:], out[split:])

	var tag [16]byte
	poly1305.Sum(&tag, out, (*[32]byte)(block[:]))
	return append(out, tag[:]...)
}

func frame(body []byte) []byte {
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

// A sample is a packet with the oracle's answer for it.
type sample struct {
	*Cipher
	key            []byte
	seq            uint32
	packet, sealed []byte
}

func newSample(key []byte, seq uint32, body []byte) sample {
	packet := frame(body)
	return sample{must(New(key)), key, seq, packet, oracle(key, seq, packet)}
}

func randomSample(r *testutil.Rand, body int) sample {
	return newSample(r.Bytes(KeySize), r.Uint32(), r.Bytes(body))
}

func dirty(n int) []byte { return bytes.Repeat([]byte{0xa5}, n) }

// roundTrip runs every method, in place and not. The input and the output are
// copied to where the two functions say.
func (s sample) roundTrip(t *testing.T, input, output func([]byte) []byte) {
	t.Helper()
	body := len(s.packet) - LengthSize
	expect := func(what string, got, want []byte, err error) {
		t.Helper()
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s is wrong for packet %d with a body of %d bytes (error: %v)", what, s.seq, body, err)
		}
	}
	if got := s.DecryptLength(s.seq, [LengthSize]byte(s.sealed)); got != uint32(body) {
		t.Fatalf("DecryptLength = %d, want %d", got, body)
	}

	in := input(s.packet)
	expect("Seal", s.Seal(output(dirty(len(s.sealed)))[:0], s.seq, in), s.sealed, nil)
	expect("the input after Seal", in, s.packet, nil)

	in = input(s.sealed)
	got, err := s.Open(output(dirty(len(s.packet)))[:0], s.seq, in)
	expect("Open", got, s.packet, err)
	expect("the input after Open", in, s.sealed, nil)

	got, err = s.Open(in[:0], s.seq, in)
	expect("Open in place", got, s.packet, err)
	expect("the buffer after Open in place", in, slices.Concat(s.packet, s.sealed[len(got):]), nil)
	clear(in[len(got):])
	s.Seal(in[:0], s.seq, got)
	expect("Seal in place", in, s.sealed, nil)
}

// reject checks that Open fails with the given error and writes nothing.
func (s sample) reject(t *testing.T, want error, seq uint32, sealed []byte) {
	t.Helper()
	apart, inPlace := dirty(len(sealed)), bytes.Clone(sealed)
	for _, dst := range [][]byte{apart, inPlace} {
		if got, err := s.Open(dst[:0], seq, inPlace); got != nil || !errors.Is(err, want) {
			t.Fatalf("Open of %d bytes returns %d and the error %v, want %v", len(sealed), len(got), err, want)
		}
	}
	if !bytes.Equal(apart, dirty(len(sealed))) || !bytes.Equal(inPlace, sealed) {
		t.Fatalf("a failed Open of %d bytes wrote to its output", len(sealed))
	}
}

func TestLengths(t *testing.T) {
	lengths := testutil.Lengths(2200)
	if !testing.Short() {
		lengths = append(lengths, 16384, 35000, buffer.Chunk, buffer.Chunk+641, 256<<10)
	}
	testutil.EachKernel(t, func(t *testing.T) {
		r, size := testutil.NewRand(t), LengthSize+slices.Max(lengths)+Overhead
		in, out := testutil.NewGuarded(t, size), testutil.NewGuarded(t, size)
		for _, n := range lengths {
			s := randomSample(r, n)
			for _, at := range testutil.Placements {
				s.roundTrip(t, func(b []byte) []byte { return at(in, b) }, func(b []byte) []byte { return at(out, b) })
			}
		}
	}, primitives...)
}

func TestSequenceNumbers(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		for _, seq := range []uint32{0, 1, 255, 256, 1 << 31, math.MaxUint32} {
			for _, n := range []int{0, 8, 200, 700} {
				newSample(r.Bytes(KeySize), seq, r.Bytes(n)).roundTrip(t, bytes.Clone, bytes.Clone)
			}
		}
	}, primitives...)
}

func TestAlignment(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		for offset := 1; offset < 64; offset++ {
			var margins [][]byte
			at := func(start int) func([]byte) []byte {
				return func(b []byte) []byte {
					backing, end := dirty(2048), start+len(b)
					margins = append(margins, backing[:start], backing[end:])
					return append(backing[start:start:end], b...)
				}
			}
			randomSample(r, r.IntN(900)).roundTrip(t, at(offset), at(64-offset))
			if all := slices.Concat(margins...); !bytes.Equal(all, dirty(len(all))) {
				t.Fatalf("offset %d: a byte outside a buffer changed", offset)
			}
		}
	}, primitives...)
}

// TestHeadIsOnePass checks that a kernel covers a short packet by itself.
func TestHeadIsOnePass(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		most := map[string]int{"sse": 64, "avx2": 256, "avx512": 640, "arm64": 320, "neon": 128}[backend.OpenSSH.Selected().Tier()]
		if runtime.GOARCH == "386" {
			most = map[backend.Kernel]int{backend.SSE2: 192, backend.SSSE3: 448}[backend.OpenSSH.Select()]
		}
		for body := 0; body <= 700; body += 4 {
			var k keystream
			if made := k.start(new([KeySize]byte), 0, body); made < min(body, most) || made > most {
				t.Fatalf("the head has %d bytes for a body of %d, want up to %d", made, body, most)
			}
		}
	}, backend.OpenSSH)
}

func TestForgery(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		for _, n := range []int{0, 3, 28, 700} {
			s := randomSample(r, n)
			step := 1
			if n > 100 || testing.Short() {
				step = 1 + len(s.sealed)/4 | 1
			}
			for bit := 0; bit < 8*len(s.sealed); bit += step {
				forged := bytes.Clone(s.sealed)
				forged[bit/8] ^= 1 << (bit % 8)
				s.reject(t, errOpen, s.seq, forged)
			}
			for size := 0; size < len(s.sealed); size += step {
				want := errOpen
				if size < LengthSize+Overhead {
					want = errTruncated
				}
				s.reject(t, want, s.seq, s.sealed[:size])
			}
			s.reject(t, errOpen, s.seq, slices.Concat(s.sealed, []byte{0}))
			s.reject(t, errOpen, s.seq+1, s.sealed)
		}
	}, primitives...)
}

// TestMalformedButTagged opens what only a peer with the key can make. Bodies
// of 0 to 3 bytes are well formed here, and TestLengths has them.
func TestMalformedButTagged(t *testing.T) {
	s := randomSample(testutil.NewRand(t), 16)
	for n := range LengthSize {
		s.reject(t, errTruncated, s.seq, oracle(s.key, s.seq, s.packet[:n]))
	}
	for _, length := range []uint32{0, 15, 17, 1<<31 + 16, math.MaxUint32} {
		binary.BigEndian.PutUint32(s.packet, length)
		sealed := oracle(s.key, s.seq, s.packet)
		s.reject(t, errLength, s.seq, sealed)
		if got := s.DecryptLength(s.seq, [LengthSize]byte(sealed)); got != length {
			t.Errorf("DecryptLength = %d, want %d", got, length)
		}
	}
}

func TestAppend(t *testing.T) {
	s := randomSample(testutil.NewRand(t), 96)
	for _, spare := range []int{0, 99, 100, 115, 116, 200} {
		prefix := func() []byte { return append(make([]byte, 0, 3+spare), 1, 2, 3) }
		if got := s.Seal(prefix(), s.seq, s.packet); !bytes.Equal(got, append(prefix(), s.sealed...)) {
			t.Errorf("Seal with %d spare bytes does not append", spare)
		}
		if got, err := s.Open(prefix(), s.seq, s.sealed); err != nil || !bytes.Equal(got, append(prefix(), s.packet...)) {
			t.Errorf("Open with %d spare bytes does not append (error: %v)", spare, err)
		}
	}
}

func TestMisuse(t *testing.T) {
	for _, n := range []int{0, 32, 63, 65} {
		if c, err := New(make([]byte, n)); c != nil || !errors.Is(err, errKeySize) {
			t.Errorf("New with a key of %d bytes returns the error %v", n, err)
		}
	}
	s := randomSample(testutil.NewRand(t), 32)
	buf := slices.Concat([]byte{0}, s.packet, make([]byte, 40))
	before, packet := bytes.Clone(buf), buf[1:][:len(s.packet)]
	for _, n := range []int{0, 3, 4, len(packet) - 1, len(packet) + 1} {
		testutil.MustPanic(t, "length", func() { s.Seal(packet[:0], 0, packet[:n]) })
	}
	for _, dst := range [][]byte{buf[:0], buf[:2]} {
		testutil.MustPanic(t, "overlap", func() { s.Seal(dst, 0, packet) })
		testutil.MustPanic(t, "overlap", func() { s.Open(dst, 0, packet) })
	}
	if !bytes.Equal(buf, before) {
		t.Error("a refused call wrote to its output")
	}
}

func TestKeyIsPrivate(t *testing.T) {
	r := testutil.NewRand(t)
	a, b := randomSample(r, 8), randomSample(r, 8)
	testutil.KeyPrintsNoSecret(t, a.Cipher, b.Cipher)
	testutil.KeyPrintsNoSecret(t, *a.Cipher, *b.Cipher)
	clear(a.key) // New took a copy
	a.roundTrip(t, bytes.Clone, bytes.Clone)
}

func TestAllocations(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, n := range []int{0, 64, 1350} {
			s := randomSample(testutil.NewRand(t), n)
			dst := make([]byte, 0, len(s.sealed))
			testutil.NoAllocs(t, "Seal", func() { s.Seal(dst, s.seq, s.packet) })
			testutil.NoAllocs(t, "DecryptLength", func() { s.DecryptLength(s.seq, [LengthSize]byte(s.sealed)) })
			testutil.NoAllocs(t, "Open", func() { must(s.Open(dst, s.seq, s.sealed)) })
		}
	}, primitives...)
}

func TestPreemptible(t *testing.T) {
	c := must(New(make([]byte, KeySize)))
	testutil.Preemptible(t, func(buf []byte) {
		binary.BigEndian.PutUint32(buf, uint32(len(buf)-LengthSize))
		c.Seal(buf[:0], 0, buf)
	})
}

func TestConcurrent(t *testing.T) {
	r := testutil.NewRand(t)
	key := r.Bytes(KeySize)
	c := must(New(key))
	var group sync.WaitGroup
	for i := range 4 {
		s := newSample(key, uint32(i), r.Bytes(8+300*i))
		group.Go(func() {
			for range 200 {
				length := c.DecryptLength(s.seq, [LengthSize]byte(s.sealed))
				got, err := c.Open(nil, s.seq, s.sealed)
				if err != nil || int(length) != len(got)-LengthSize || !bytes.Equal(c.Seal(nil, s.seq, got), s.sealed) {
					t.Errorf("wrong result beside other goroutines (error: %v)", err)
					return
				}
			}
		})
	}
	group.Wait()
}

// FuzzPacket uses its data as a body, as what a peer with the key might seal,
// and as bytes off the wire.
func FuzzPacket(f *testing.F) {
	for _, n := range []int{0, 3, 16, 64, 253, 700} {
		f.Add([]byte("key"), uint32(n), dirty(n))
		f.Add([]byte{}, -uint32(n), frame(dirty(n)))
	}
	f.Fuzz(func(t *testing.T, seed []byte, seq uint32, data []byte) {
		key := make([]byte, KeySize)
		copy(key, seed)
		s, tagged := newSample(key, seq, data), oracle(key, seq, data)
		framed := len(data) >= LengthSize && bytes.Equal(data, frame(data[LengthSize:]))
		for range testutil.Kernels(primitives...) {
			s.roundTrip(t, bytes.Clone, bytes.Clone)
			if got, err := s.Open(nil, seq, tagged); (err == nil) != framed || framed && !bytes.Equal(got, data) {
				t.Fatalf("Open of tagged data returns %x and the error %v", got, err)
			}
			if got, err := s.Open(nil, seq, data); err == nil && !bytes.Equal(oracle(key, seq, got), data) {
				t.Fatal("Open accepts a forgery")
			}
		}
	})
}

func TestZeroCipherNamesItsFault(t *testing.T) {
	testutil.MustPanic(t, "not made by", func() { new(Cipher).DecryptLength(0, [LengthSize]byte{}) })
}
