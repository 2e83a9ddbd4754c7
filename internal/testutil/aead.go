package testutil

import (
	"bytes"
	"crypto/cipher"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// AEAD checks that aead keeps the conventions of cipher.AEAD, and that it
// agrees with oracle, an independent implementation under the same key. Panic
// messages must mention "nonce" or "overlap".
func AEAD(t *testing.T, aead, oracle cipher.AEAD) {
	if aead.NonceSize() != oracle.NonceSize() || aead.Overhead() != oracle.Overhead() {
		t.Fatalf("nonce and tag sizes are %d and %d, want %d and %d",
			aead.NonceSize(), aead.Overhead(), oracle.NonceSize(), oracle.Overhead())
	}
	for _, check := range []struct {
		name string
		run  func(aeadTest)
	}{
		{"Lengths", aeadTest.lengths},
		{"Long", aeadTest.long},
		{"Alignment", aeadTest.alignment},
		{"Append", aeadTest.appends},
		{"Forgery", aeadTest.forgery},
		{"Misuse", aeadTest.misuse},
		{"Allocations", aeadTest.allocations},
		{"Concurrent", aeadTest.concurrent},
		{"Preemption", aeadTest.preemption},
	} {
		t.Run(check.name, func(t *testing.T) { check.run(aeadTest{t, NewRand(t), aead, oracle}) })
	}
}

type aeadTest struct {
	*testing.T
	rand         *Rand
	aead, oracle cipher.AEAD
}

type message struct{ nonce, plain, aad, sealed []byte }

func (t aeadTest) message(plainLen, aadLen int) message {
	// Go's own GCM can touch a few bytes past a short tag, so it gets room.
	m := message{nonce: t.rand.Bytes(t.aead.NonceSize()), plain: t.rand.Bytes(plainLen), aad: t.rand.Bytes(aadLen)}
	m.sealed = t.oracle.Seal(make([]byte, 0, plainLen+64), m.nonce, m.plain, m.aad)
	return m
}

// roundTrip seals and opens m, in place and not. Each of the four buffers is
// put where place says, by number, and has no spare capacity.
func (t aeadTest) roundTrip(m message, place func(buffer int, data []byte) []byte) {
	t.Helper()
	nonce, aad := place(0, m.nonce), place(1, m.aad)
	dirty := func(n int) []byte { return place(2, bytes.Repeat([]byte{0xa5}, n))[:0] }
	expect := func(what string, got, want []byte, err error) {
		t.Helper()
		if err != nil || !bytes.Equal(got, want) {
			t.Fatalf("%s of %d bytes with %d additional is wrong (error: %v)", what, len(m.plain), len(m.aad), err)
		}
	}

	in := place(3, m.plain)
	expect("Seal", t.aead.Seal(dirty(len(m.sealed)), nonce, in, aad), m.sealed, nil)
	expect("the input after Seal", in, m.plain, nil)

	in = place(3, m.sealed)
	got, err := t.aead.Open(dirty(len(m.plain)), nonce, in, aad)
	expect("Open", got, m.plain, err)
	expect("the input after Open", in, m.sealed, nil)

	got, err = t.aead.Open(in[:0], nonce, in, aad)
	expect("Open in place", got, m.plain, err)
	expect("the tag after Open in place", in[len(got):], m.sealed[len(got):], nil)
	clear(in[len(got):])
	expect("Seal in place", t.aead.Seal(in[:0], nonce, got, aad), m.sealed, nil)
}

// guarded returns a check that runs roundTrip against guard pages on each side.
func (t aeadTest) guarded(size int) func(message) {
	var regions [4]Guarded
	for i := range regions {
		regions[i] = NewGuarded(t, size+t.aead.NonceSize()+t.aead.Overhead())
	}
	return func(m message) {
		for _, at := range Placements {
			t.roundTrip(m, func(i int, data []byte) []byte { return at(regions[i], data) })
		}
	}
}

func (t aeadTest) lengths() {
	const limit = 2100
	check := t.guarded(limit)
	for _, n := range Lengths(limit) {
		check(t.message(n, 13))
		check(t.message(n, t.rand.IntN(3)*t.rand.IntN(40)))
		check(t.message(t.rand.IntN(80), n))
	}
	m := t.message(0, 0)
	t.roundTrip(m, func(_ int, data []byte) []byte { return append([]byte(nil), data...) })
}

// long crosses the 64 KiB chunks in which assembly is fed.
func (t aeadTest) long() {
	const chunk = 64 << 10
	check := t.guarded(3 * chunk)
	sizes := [][2]int{{chunk + 1, 13}, {17, chunk + 17}}
	if !testing.Short() {
		sizes = append(sizes, [][2]int{
			{16384, 13}, {chunk - 1, 0}, {chunk, 0}, {chunk, chunk}, {2 * chunk, 1},
			{2*chunk + 1351, 2*chunk + 3}, {0, 2 * chunk}, {chunk - 64, 64}, {chunk + 64, 0},
		}...)
	}
	for _, size := range sizes {
		check(t.message(size[0], size[1]))
	}

	// The nonce may lie where the output will: it is read before any write.
	m := t.message(chunk+t.aead.NonceSize(), 0)
	dst := append(make([]byte, 0, len(m.sealed)), m.nonce...)
	if !bytes.Equal(t.aead.Seal(dst[:0], dst, m.plain, nil), m.sealed) {
		t.Error("Seal is wrong when its output overwrites the nonce")
	}
}

// alignment also checks that the bytes around each buffer stay as they were.
func (t aeadTest) alignment() {
	for offset := 1; offset < 64; offset++ {
		var margins [][]byte
		t.roundTrip(t.message(t.rand.IntN(1400), t.rand.IntN(300)), func(i int, data []byte) []byte {
			start := 64 + offset*(2*i+1)%64
			end := start + len(data)
			backing := make([]byte, (end+127)&^63)
			margins = append(margins, backing[:start], backing[end:])
			return append(backing[start:start:end], data...)
		})
		for _, margin := range margins {
			if !allZero(margin) {
				t.Fatalf("offset %d: a byte outside a buffer changed", offset)
			}
		}
	}
}

func (t aeadTest) appends() {
	m := t.message(100, 20)
	for _, spare := range []int{0, 99, 100, 200} {
		// The prefix is also the additional data, as a record's header is.
		prefix := func() []byte { return append(make([]byte, 0, len(m.aad)+spare), m.aad...) }
		dst := prefix()
		if got := t.aead.Seal(dst, m.nonce, m.plain, dst); !bytes.Equal(got, append(prefix(), m.sealed...)) {
			t.Errorf("Seal with %d spare bytes does not append", spare)
		}
		dst = prefix()
		if got, err := t.aead.Open(dst, m.nonce, m.sealed, dst); err != nil || !bytes.Equal(got, append(prefix(), m.plain...)) {
			t.Errorf("Open with %d spare bytes does not append (error: %v)", spare, err)
		}
	}
}

func (t aeadTest) forgery() {
	for _, n := range []int{0, 1, 16, 65, 300, 1350, 64<<10 + 5} {
		m := t.message(n, 13)
		reject := func(what string, target []byte, bit int) {
			target[bit/8] ^= 1 << (bit % 8)
			defer func() { target[bit/8] ^= 1 << (bit % 8) }()

			dst := bytes.Repeat([]byte{0xa5}, 3+n+3)
			got, err := t.aead.Open(dst[:3], m.nonce, m.sealed, m.aad)
			if err == nil || got != nil {
				t.Fatalf("%d bytes: Open accepts a changed %s", n, what)
			}
			if !allZero(dst[3:3+n]) || bytes.Count(dst, []byte{0xa5}) != 6 {
				t.Fatalf("%d bytes: a failed Open must zero the plaintext and nothing else", n)
			}
			in := bytes.Clone(m.sealed)
			if _, err := t.aead.Open(in[:0], m.nonce, in, m.aad); err == nil || !allZero(in[:n]) || !bytes.Equal(in[n:], m.sealed[n:]) {
				t.Fatalf("%d bytes: a failed Open in place must zero the plaintext and keep the tag", n)
			}
		}
		step := 1
		if n > 100 {
			step = 61
		}
		for bit := 0; bit < 8*t.aead.Overhead(); bit += step {
			reject("tag", m.sealed[n:], bit)
		}
		reject("nonce", m.nonce, t.rand.IntN(8*len(m.nonce)))
		reject("additional data", m.aad, t.rand.IntN(8*len(m.aad)))
		if n > 0 {
			reject("ciphertext", m.sealed, 8*n-1)
		}
	}
	m := t.message(0, 0)
	for n := range m.sealed {
		if got, err := t.aead.Open(nil, m.nonce, m.sealed[:n], nil); err == nil || got != nil {
			t.Errorf("Open accepts %d bytes of a tag", n)
		}
	}
}

func (t aeadTest) misuse() {
	m := t.message(64, 0)
	for _, nonce := range [][]byte{nil, m.nonce[1:], append(m.nonce, 0)} {
		MustPanic(t, "nonce", func() { t.aead.Seal(nil, nonce, m.plain, nil) })
		MustPanic(t, "nonce", func() { t.aead.Open(nil, nonce, m.sealed, nil) })
	}
	buf := make([]byte, 200)
	MustPanic(t, "overlap", func() { t.aead.Seal(buf[:1], m.nonce, buf[:64], nil) })
	MustPanic(t, "overlap", func() { t.aead.Seal(buf[:0], m.nonce, buf[1:65], nil) })
	MustPanic(t, "overlap", func() { t.aead.Open(buf[:1], m.nonce, buf[:80], nil) })
	MustPanic(t, "overlap", func() { t.aead.Open(buf[:0], m.nonce, buf[1:81], nil) })
	MustPanic(t, "overlap", func() { t.aead.Seal(buf[:0], m.nonce, m.plain, buf[63:70]) })
	MustPanic(t, "overlap", func() { t.aead.Open(buf[:0], m.nonce, m.sealed, buf[63:70]) })
	if !allZero(buf) {
		t.Error("a refused call wrote to its output")
	}
}

func (t aeadTest) allocations() {
	for _, n := range []int{0, 64, 1350, 16384} {
		m := t.message(n, 13)
		dst := make([]byte, 0, len(m.sealed))
		NoAllocs(t, "Seal", func() { t.aead.Seal(dst, m.nonce, m.plain, m.aad) })
		NoAllocs(t, "Open", func() { t.aead.Open(dst, m.nonce, m.sealed, m.aad) })
	}
}

func (t aeadTest) concurrent() {
	var group sync.WaitGroup
	for i := range 4 {
		m := t.message(10+500*i, 13)
		group.Go(func() {
			for range 50 {
				got, err := t.aead.Open(nil, m.nonce, m.sealed, m.aad)
				if err != nil || !bytes.Equal(t.aead.Seal(nil, m.nonce, got, m.aad), m.sealed) {
					t.Errorf("wrong result beside other goroutines (error: %v)", err)
					return
				}
			}
		})
	}
	group.Wait()
}

// preemption runs on the fastest kernel alone: the loops are shared.
func (t aeadTest) preemption() {
	if cpu.Enabled() == 0 || trial.Current().Features != cpu.Enabled() {
		t.Skip("runs on assembly, with every feature enabled")
	}
	nonce := make([]byte, t.aead.NonceSize())
	Preemptible(t, func(buf []byte) { t.aead.Seal(buf[:0], nonce, buf, nil) })
	Preemptible(t, func(buf []byte) { t.aead.Seal(nil, nonce, nil, buf) })
	Preemptible(t, func(buf []byte) { t.aead.Open(buf[:0], nonce, buf, nil) })
}

func allZero(b []byte) bool { return bytes.Count(b, []byte{0}) == len(b) }
