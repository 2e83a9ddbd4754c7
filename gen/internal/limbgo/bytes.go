package limbgo

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
)

// ToBytes returns the little-endian bytes of x, whose limbs are within their
// widths and whose value is below p.
func (b *Block) ToBytes(x []Word) []Word {
	var out []Word
	rest, have := zero, 0 // the bits that did not fill a byte
	for i, limb := range x {
		width := min(b.Width(b.size, i), b.Bits()-b.Offset(b.size, i))
		if have > 0 {
			out = append(out, b.join(rest, b.low(limb, 8-have), have).to(8))
			limb, width = b.high(limb, 8-have), width-(8-have)
		}
		for ; width >= 8; width -= 8 {
			out = append(out, limb.to(8))
			limb = b.high(limb, 8)
		}
		rest, have = limb, width
	}
	if have > 0 {
		out = append(out, rest.to(8))
	}
	return out
}

// FromBytes returns the limbs of the little-endian number in the parameter a.
func (b *Block) FromBytes() []Word {
	x := make([]Word, b.n)
	for i := range x {
		start, end := b.Offset(b.size, i), b.Offset(b.size, i+1)
		x[i] = zero
		for j := start / 8; j < b.Bytes && 8*j < end; j++ {
			part := Word{text: fmt.Sprintf("a[%d]", j), size: 8, max: ones(min(8, b.Bits()-8*j))}.to(b.size)
			if i < b.n-1 {
				part = b.low(part, min(8, end-8*j))
			}
			switch {
			case 8*j < start:
				x[i] = b.high(part, start-8*j)
			case 8*j == start:
				x[i] = b.let(b.size, part.max, "%s", part)
			default:
				x[i] = b.join(x[i], part, 8*j-start)
			}
		}
	}
	return x
}

// FromWords returns tight limbs for the parameter a, which is in the field's
// [fieldspec.SaturatedLayout].
func (b *Block) FromWords() []Word {
	layout := fieldspec.NewSaturatedLayout(b.Field)
	words, x := make([]Word, layout.N), make([]Word, b.n)
	for i := range words {
		words[i] = b.let(64, ones(64), "a[%d]", i)
	}
	words[layout.N-1].max = 1 << layout.TopBits
	for i := range x {
		at, shift, width := b.Offset(b.size, i)/64, b.Offset(b.size, i)%64, b.Width(b.size, i)
		limb := b.high(words[at], shift)
		if over := shift + width - 64; over > 0 {
			limb = b.join(limb, b.low(words[at+1], over), 64-shift)
		} else if i < b.n-1 {
			limb = b.low(limb, width)
		}
		x[i] = limb.to(b.size)
	}
	return x
}
