package md

import (
	"bytes"
	"encoding/binary"
	"hash"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestSavedState(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) { testutil.HashState(t, v.new, v.oracle.New) })
}

// TestLongState restores lengths that overflow 32 bits, as bytes or as bits,
// signed or not, or that are about to.
func TestLongState(t *testing.T) {
	eachKernel(t, func(t *testing.T, v variant) {
		r := testutil.NewRand(t)
		for _, length := range []uint64{1<<28 - 1, 1<<29 - 1, 1<<31 - 1, 1<<31 + 1, 1<<32 - 1, 1 << 32, 1<<32 + 121, 1<<61 - 1000} {
			saved := testutil.SaveHash(t, v.oracle.New())
			r.Read(saved[tagSize:])
			binary.BigEndian.PutUint64(saved[len(saved)-lengthSize:], length)
			v.checkRestored(t, testutil.RestoreHash(t, v.new(), saved), saved, r.Bytes(200))
		}
	})
}

// checkRestored compares d, which was restored from saved, with the oracle,
// before and after writing more.
func (v variant) checkRestored(t *testing.T, d hash.Hash, saved, more []byte) {
	t.Helper()
	oracle := testutil.RestoreHash(t, v.oracle.New(), saved)
	for _, p := range [][]byte{nil, more} {
		d.Write(p)
		oracle.Write(p)
		if got, want := testutil.SaveHash(t, d), testutil.SaveHash(t, oracle); !bytes.Equal(got, want) {
			t.Fatalf("%v at %d bytes: saved\n%x, want\n%x", v.Kind, DigestOf(d).length, got, want)
		}
		got, want := d.Sum(nil), oracle.Sum(nil)
		if v.wide() && DigestOf(d).length >= 1<<61 {
			continue // see TestPadLongLength
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("%v at %d bytes: got %x, want %x", v.Kind, DigestOf(d).length, got, want)
		}
	}
}

func TestStateErrors(t *testing.T) {
	eachVariant(t, func(t *testing.T, v variant) {
		for _, other := range variants {
			saved, cause := testutil.SaveHash(t, other.new()), "identifier: not a saved state of "+v.String()
			if other == v {
				saved, cause = saved[:50], "size: 50 bytes"
			}
			if err := New(v.Kind).UnmarshalBinary(saved); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%d bytes from %v: got error %v, want %q", len(saved), other.Kind, err, cause)
			}
		}
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	msg := testutil.NewRand(f).Bytes(150)
	for _, v := range variants {
		h := v.oracle.New()
		h.Write(msg)
		saved := testutil.SaveHash(f, h)
		f.Add(saved)
		f.Add(saved[:len(saved)-1])
		f.Add(append(saved[:tagSize:tagSize], bytes.Repeat([]byte{0xff}, len(saved)-tagSize)...))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		for _, v := range variants {
			d := New(v.Kind)
			d.Write(msg)
			before := **d.d
			err, want := d.UnmarshalBinary(saved), v.oracle.New().(testutil.SavableHash).UnmarshalBinary(saved)
			switch {
			case (err == nil) != (want == nil):
				t.Fatalf("%v: got error %v, want %v", v.Kind, err, want)
			case err == nil:
				v.checkRestored(t, d, saved, msg)
			case **d.d != before:
				t.Fatalf("%v: changed by a refused state", v.Kind)
			}
		}
	})
}
