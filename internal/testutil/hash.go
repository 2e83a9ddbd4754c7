package testutil

import (
	"bytes"
	"hash"
	"slices"
	"testing"
)

// Hash checks that the hashes from newHash keep the conventions of hash.Hash
// and hash.Cloner, and agree with those from newOracle, an independent
// implementation.
func Hash(t *testing.T, newHash, newOracle func() hash.Hash) {
	c := hashChecker{newHash, newOracle}
	t.Run("Sizes", c.sizes)
	t.Run("Lengths", c.lengths)
	t.Run("Splits", c.splits)
	t.Run("Pieces", c.pieces)
	t.Run("Append", c.appends)
	t.Run("Clone", c.clone)
	t.Run("Allocations", c.allocations)
	t.Run("Print", c.prints)
}

type hashChecker struct{ newHash, newOracle func() hash.Hash }

// written writes msg to h and returns h.
func written(h hash.Hash, msg []byte) hash.Hash {
	h.Write(msg)
	return h
}

func (c hashChecker) want(msg []byte) []byte { return written(c.newOracle(), msg).Sum(nil) }

func (c hashChecker) blockSize() int { return c.newOracle().BlockSize() }

func (c hashChecker) sizes(t *testing.T) {
	h, oracle := c.newHash(), c.newOracle()
	if h.Size() != oracle.Size() || h.BlockSize() != oracle.BlockSize() {
		t.Errorf("sizes are %d and %d, want %d and %d", h.Size(), h.BlockSize(), oracle.Size(), oracle.BlockSize())
	}
}

func (c hashChecker) lengths(t *testing.T) {
	const limit = 1100
	data, region, h := NewRand(t).Bytes(limit), NewGuarded(t, limit), c.newHash()
	for _, n := range Lengths(limit) {
		want := c.want(data[:n])
		for _, place := range Placements {
			msg := place(region, data[:n])
			h.Reset()
			if got, err := h.Write(msg); got != n || err != nil {
				t.Fatalf("Write of %d bytes returned %d, %v", n, got, err)
			}
			if got := h.Sum(nil); !bytes.Equal(got, want) {
				t.Fatalf("%d bytes: got %x, want %x", n, got, want)
			}
			if !bytes.Equal(msg, data[:n]) {
				t.Fatalf("%d bytes: the message was changed", n)
			}
		}
	}
}

// splits cuts a message in two at every place, with a Sum and empty writes in
// between.
func (c hashChecker) splits(t *testing.T) {
	msg, h := NewRand(t).Bytes(3*c.blockSize()+7), c.newHash()
	want := c.want(msg)
	for _, cut := range Lengths(len(msg)) {
		h.Reset()
		head := slices.Clone(msg[:cut])
		h.Write(head)
		clear(head) // the hash must not keep the caller's buffer
		h.Write(nil)
		h.Sum(nil)
		h.Write([]byte{})
		h.Write(msg[cut:])
		if got := h.Sum(nil); !bytes.Equal(got, want) {
			t.Fatalf("cut at %d: got %x, want %x", cut, got, want)
		}
	}
}

// pieces writes single bytes, and then pieces of random lengths.
func (c hashChecker) pieces(t *testing.T) {
	r, size := NewRand(t), c.blockSize()
	h, oracle := c.newHash(), c.newOracle()
	for i := range size + 24 {
		n := 1
		if i > size {
			n = r.IntN(3 * size)
		}
		piece := r.Bytes(n)
		h.Write(piece)
		oracle.Write(piece)
		if testing.Short() && i%16 != 7 {
			continue
		}
		if got, want := h.Sum(nil), oracle.Sum(nil); !bytes.Equal(got, want) {
			t.Fatalf("after piece %d: got %x, want %x", i, got, want)
		}
	}
}

// appends checks that Sum appends, in place if it can, and writes nothing else.
func (c hashChecker) appends(t *testing.T) {
	const prefix = 5
	r := NewRand(t)
	msg := r.Bytes(50)
	h, digest := written(c.newHash(), msg), c.want(msg)
	for _, room := range []int{0, len(digest) - 1, len(digest), len(digest) + 64} {
		buf := r.Bytes(prefix + len(digest) + 64)
		want := slices.Clone(buf)
		if room >= len(digest) {
			copy(want[prefix:], digest)
		}
		if got := h.Sum(buf[: prefix : prefix+room]); !bytes.Equal(got, slices.Concat(want[:prefix], digest)) {
			t.Errorf("room for %d: got %x, want %x then %x", room, got, want[:prefix], digest)
		}
		if !bytes.Equal(buf, want) {
			t.Errorf("room for %d: the buffer holds %x, want %x", room, buf, want)
		}
	}
}

func (c hashChecker) clone(t *testing.T) {
	r, size := NewRand(t), c.blockSize()
	for _, n := range []int{0, 1, size - 1, size, size + 9} {
		head, a, b := r.Bytes(n), r.Bytes(size+3), r.Bytes(7)
		h := written(c.newHash(), head)
		clone, err := h.(hash.Cloner).Clone()
		if err != nil {
			t.Fatal(err)
		}
		h.Write(a)
		clone.Write(b)
		if !bytes.Equal(h.Sum(nil), c.want(slices.Concat(head, a))) {
			t.Errorf("after %d bytes: the original is wrong", n)
		}
		if !bytes.Equal(clone.Sum(nil), c.want(slices.Concat(head, b))) {
			t.Errorf("after %d bytes: the clone is wrong", n)
		}
		clone.Reset()
		if !bytes.Equal(clone.Sum(nil), c.want(nil)) {
			t.Errorf("after %d bytes: the clone is wrong after Reset", n)
		}
	}
}

func (c hashChecker) allocations(t *testing.T) {
	h := c.newHash()
	msg, out := make([]byte, h.BlockSize()+1), make([]byte, 0, h.Size())
	NoAllocs(t, "Reset, Write and Sum", func() {
		h.Reset()
		h.Write(msg)
		h.Sum(out)
	})
}

func (c hashChecker) prints(t *testing.T) {
	r, n := NewRand(t), c.blockSize()+9
	KeyPrintsNoSecret(t, written(c.newHash(), r.Bytes(n)), written(c.newHash(), r.Bytes(n)))
}

// SameHash checks that a hash's two entry points have the meaning of the
// oracle's. The type D holds them to the same size.
func SameHash[D comparable](t *testing.T, sum, oracleSum func([]byte) D, newHash, newOracle func() hash.Hash) {
	t.Helper()
	msg := NewRand(t).Bytes(200)
	if got, want := sum(msg), oracleSum(msg); got != want {
		t.Errorf("in one call: got %v, want %v", got, want)
	}
	if got, want := written(newHash(), msg).Sum(nil), written(newOracle(), msg).Sum(nil); !bytes.Equal(got, want) {
		t.Errorf("as a hash.Hash: got %x, want %x", got, want)
	}
}
