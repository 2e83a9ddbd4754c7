package limbgo

import "fmt"

// ToBytes returns the little-endian bytes of x, whose limbs are within their
// widths and whose value is below p.
func (b *Block) ToBytes(x []Word) []Word {
	var out []Word
	rest, have := zero, 0 // the bits that did not fill a byte
	for i, limb := range x {
		width := min(b.Width(b.size, i), b.Bits()-b.Offset(b.size, i))
		if have > 0 {
			out = append(out, b.Join(rest, b.Low(limb, 8-have), have).To(8))
			limb, width = b.High(limb, 8-have), width-(8-have)
		}
		for ; width >= 8; width -= 8 {
			out = append(out, limb.To(8))
			limb = b.High(limb, 8)
		}
		rest, have = limb, width
	}
	if have > 0 {
		out = append(out, rest.To(8))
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
			part := Word{text: fmt.Sprintf("a[%d]", j), size: 8, max: ones(min(8, b.Bits()-8*j))}.To(b.size)
			if i < b.n-1 {
				part = b.Low(part, min(8, end-8*j))
			}
			switch {
			case 8*j < start:
				x[i] = b.High(part, start-8*j)
			case 8*j == start:
				x[i] = b.Let(b.size, part.max, "%s", part)
			default:
				x[i] = b.Join(x[i], part, 8*j-start)
			}
		}
	}
	return x
}
