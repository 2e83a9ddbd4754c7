package stream

import (
	"math"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

func TestWhole(t *testing.T) {
	const most = math.MaxUint64
	buf := make([]byte, buffer.Chunk+16)
	four := buf[:64]
	for name, c := range map[string]struct {
		bits     int
		at       Index
		unread   int
		dst, src []byte
		want     bool
	}{
		"in place":           {128, Index{3, 5}, 0, four, four, true},
		"apart":              {32, Index{}, 0, buf[64:], four, true},
		"up to the end":      {128, Index{most, most - 4}, 0, four, four, true},
		"past the end":       {128, Index{most, most - 3}, 0, four, four, false},
		"at the end":         {32, Index{0, 1 << 32}, 0, four, four, false},
		"across 2^32":        {64, Index{0, 1<<32 - 2}, 0, four, four, false},
		"buffered keystream": {128, Index{0, 5}, 16, four, four, false},
		"inside a block":     {128, Index{0, 5}, -1, four, four, false},
		"a partial block":    {128, Index{}, 0, four, four[:63], false},
		"over a chunk":       {128, Index{}, 0, buf, buf, false},
		"a short output":     {128, Index{}, 0, four[:63], four, false},
		"a shifted output":   {128, Index{}, 0, buf[1:], four, false},
	} {
		var s position
		s.Init("test", 16, c.bits)
		s.next, s.unread = c.at, c.unread
		want := s
		if c.want {
			want.next.Lo += 4
		}
		if first, ok := s.Whole(c.dst, c.src); ok != c.want || ok && first != c.at || s != want {
			t.Errorf("%s: got %v, %v and the position %+v", name, first, ok, s)
		}
	}
	if _, ok := new(State).Whole(four, four); ok {
		t.Error("the zero State has keystream")
	}
}
