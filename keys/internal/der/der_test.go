package der

import (
	"bytes"
	"encoding/asn1"
	"math/big"
	"testing"
)

func TestReaderRefuses(t *testing.T) {
	for input, want := range map[string]error{
		"":                 errMissing,
		"\x04\x00":         errMissing,
		"\x02":             ErrTruncated,
		"\x02\x82\x01":     ErrTruncated,
		"\x02\x02\x01":     ErrTruncated,
		"\x02\x80":         errLength,
		"\x02\x81\x01\x01": nil,
		"\x02\x82\x00\x80": ErrTruncated,
		"\x02\x89":         errLength,
		"\x02\x00":         errInteger,
		"\x02\x01\x80":     errInteger,
		"\x02\x01\x01\x00": errExtra,
	} {
		r := NewReader([]byte(input))
		r.Unsigned()
		if err := r.End(); err != want {
			t.Errorf("%x: got %v, want %v", input, err, want)
		}
	}
}

func FuzzUnsigned(f *testing.F) {
	for _, n := range []int{0, 1, 126, 127, 128, 255, 256} {
		for _, top := range []byte{0, 0x7f, 0x80} {
			f.Add(bytes.Repeat([]byte{top}, n))
			f.Add(append([]byte{0, 0, top}, make([]byte, n)...))
		}
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		x := new(big.Int).SetBytes(b)
		want, _ := asn1.Marshal(x)
		if got := Unsigned(b).Marshal(); !bytes.Equal(got, want) {
			t.Errorf("wrote %x, want %x", got, want)
		}
		r := NewReader(want)
		if got := new(big.Int).SetBytes(r.Unsigned()); r.End() != nil || got.Cmp(x) != 0 {
			t.Errorf("read %x, want %x: %v", got, x, r.Err())
		}
	})
}
