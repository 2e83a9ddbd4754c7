package main

// This file is AES on eight blocks, after Käsper and Schwabe, "Faster and Timing-Attack
// Resistant AES-GCM" (ePrint 2009/129).

// planes is the state. Plane i has bit i of every byte: that of block b, row r and
// column c is bit b of its byte 4r + c. So rotating a plane steps down the columns.
type planes [8]value

const rowSize = 4

// transposed turns the index of a byte in a block into that in a plane, and back.
func transposed(i byte) byte { return i%rowSize*rowSize + i/rowSize }

// planeAt returns the offset of a plane in a round key.
func planeAt(i int) int { return (1 + i) * blockSize }

func (d direction) slicedBlocks(p *program) {
	p.keep(func() { p.shuffle(p.newValue(), d.shiftPlane) })
	p.eachStride(len(planes{})*blockSize, func([]value) []value {
		var s planes
		for b := range s {
			s[b] = p.shuffle(p.load(src, b*blockSize), transposed)
		}
		p.swapBits(&s)
		for i := range s {
			s[i] = p.addKey(s[i], i)
		}

		l := p.loop("round", s[:]...)
		p.add(key, keySize)
		d.substitute(p, &s)
		for i := range s {
			s[i] = p.shuffle(s[i], d.shiftPlane)
		}
		p.flush(s[:]...)
		p.countDown(rounds, 1, true, "last")
		last, atExit := s, p.clone()
		if d.inverse {
			p.premix(&s)
		}
		p.mixAndAddKey(&s)
		p.endPass(l, s[:]...)
		p.jump(l.name)

		p.label("last")
		s, p.locations = last, atExit
		for i := range s {
			s[i] = p.addKey(s[i], i)
		}
		p.swapBits(&s)
		for b := range s {
			p.store(dst, b*blockSize, p.shuffle(s[b], transposed))
		}
		return nil
	})
}

func (d direction) shiftPlane(i byte) byte { return transposed(d.shiftRows(transposed(i))) }

func (p *program) addKey(x value, plane int) value { return p.xor(p.load(key, planeAt(plane)), x) }

// swapBits exchanges bit i of each byte of vector b with bit b of that byte of vector i.
func (p *program) swapBits(s *planes) {
	for step, mask := range []byte{0x55, 0x33, 0x0f} {
		for i, n := 0, 1<<step; i < len(s); i++ {
			if i&n == 0 {
				t := p.and(p.xor(p.right(s[i], n), s[i+n]), p.repeated(mask))
				s[i+n] = p.xor(s[i+n], t)
				s[i] = p.xor(s[i], p.left(t, n))
			}
		}
	}
}

// substitute is SubBytes or its inverse, without sboxConstant.
func (d direction) substitute(p *program, s *planes) {
	if d.inverse {
		p.circuit("invSubBytes", s)
	} else {
		p.circuit("subBytes", s)
	}
}

// multiple returns the planes of s that add up to plane i of c times s.
func (s *planes) multiple(c byte, i int) (terms []value) {
	for j := range s {
		if times(c, 1<<j)>>i&1 == 1 {
			terms = append(terms, s[j])
		}
	}
	return terms
}

// mixAndAddKey is MixColumns and AddRoundKey. With D for a step down a column, b = Da
// and c = a + b, MixColumns takes a to b + 2c + D^2 c.
func (p *program) mixAndAddKey(s *planes) {
	var b, c planes
	column := func(i int) {
		b[i] = p.rotate(s[i], rowSize)
		c[i] = p.xor(s[i], b[i])
	}
	column(7) // Doubling carries plane 7 into the first planes.
	for i := range s {
		if i < 7 {
			column(i)
		}
		s[i] = p.addKey(p.xor(p.xor(b[i], p.rotate(c[i], 2*rowSize)), c.multiple(2, i)...), i)
	}
}

// premix multiplies by 1 + 4(1 + D^2), after which MixColumns gives InvMixColumns.
func (p *program) premix(s *planes) {
	var c planes
	column := func(i int) { c[i] = p.xor(p.rotate(s[i], 2*rowSize), s[i]) }
	column(6)
	column(7)
	for i := range s {
		if i < 6 {
			column(i)
		}
		s[i] = p.xor(s[i], c.multiple(4, i)...)
	}
}
