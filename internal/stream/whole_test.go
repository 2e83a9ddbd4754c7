package stream

import (
	"math"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

func TestWhole(t *testing.T) {
	const most = math.MaxUint64
	for name, c := range map[string]struct {
		bits   int
		at     Index
		unread int
		n      int
		want   bool
	}{
		"four blocks":        {128, Index{3, 5}, 0, 64, true},
		"up to the end":      {128, Index{most, most - 4}, 0, 64, true},
		"past the end":       {128, Index{most, most - 3}, 0, 64, false},
		"at the end":         {32, Index{0, 1 << 32}, 0, 64, false},
		"across 2^32":        {64, Index{0, 1<<32 - 2}, 0, 64, false},
		"buffered keystream": {128, Index{0, 5}, 16, 64, false},
		"inside a block":     {128, Index{0, 5}, -1, 64, false},
		"a partial block":    {128, Index{}, 0, 63, false},
		"over a chunk":       {128, Index{}, 0, buffer.Chunk + 16, false},
	} {
		var s position
		s.Init("test", 16, c.bits)
		s.next, s.unread = c.at, c.unread
		want := s
		if c.want {
			want.next.Lo += 4
		}
		if first, ok := s.Whole(c.n); ok != c.want || ok && first != c.at || s != want {
			t.Errorf("%s: got %v, %v and the position %+v", name, first, ok, s)
		}
	}
	if _, ok := new(State).Whole(64); ok {
		t.Error("the zero State has keystream")
	}
}
