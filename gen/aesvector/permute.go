package main

// This file is AES on one block, after Hamburg, "Accelerating AES with Vector Permute
// Instructions" (CHES 2009). A byte shuffle looks 16 nibbles up at once, in a table that
// is in a register. Between rounds, each byte of the state is in the form of enter.

// enter returns x as the S-box's inversion takes it.
func (d direction) enter(x byte) byte { return split(d.before(x)) }

type nibbles struct{ low, high value }

func (p *program) nibbles(x value) nibbles {
	mask, high := p.repeated(0x0f), p.right(x, 4)
	if !p.traits().byteShifts {
		high = p.and(high, mask)
	}
	return nibbles{p.and(x, mask), high}
}

// apply applies a linear map to each byte.
func (p *program) apply(f func(byte) byte, x nibbles) value {
	return p.xor(p.lookUp(f, x.low), p.lookUp(func(n byte) byte { return f(n << 4) }, x.high))
}

// divide divides an element of the subfield by each nibble. A quotient by zero is infinity:
// its top bit is set, adding a nibble keeps it so, and dividing by it gives zero.
func (p *program) divide(a byte, x value) value {
	return p.lookUp(func(n byte) byte {
		if n == 0 {
			return 0x80
		}
		return split(over(a, element(n)))
	}, x)
}

// An inversion has two nibbles for each byte x = k + i*root. With a for norm, j = i + k,
// and N = k^2 + aik + ai^2 for the norm of x, they are N/(k + ai) and N/(k + aj).
type inversion struct{ u, v value }

func (p *program) invert(x value) inversion {
	ik := p.nibbles(x)
	i, k := ik.high, ik.low
	j, ak := p.xor(i, k), p.divide(norm, k)
	iak, jak := p.xor(p.divide(1, i), ak), p.xor(p.divide(1, j), ak)
	return inversion{p.xor(p.divide(1, iak), j), p.xor(p.divide(1, jak), i)}
}

// result returns a linear function of each byte's inverse. That inverse is (k + i*r)/N,
// where r is root's conjugate, and so is alpha/u + beta/v for these two constants.
func (p *program) result(x inversion, f func(byte) byte) value {
	sum := over(power(root, 16), norm)
	beta := over(1^sum, norm)
	part := func(c byte, index value) value {
		return p.lookUp(func(n byte) byte { return f(over(c, element(n))) }, index)
	}
	return p.xor(part(sum^beta, x.u), part(beta, x.v))
}

// round is any but the last.
func (d direction) round(p *program, state value) value {
	x := p.invert(state)
	// A multiple is of the S-box's output. A term is one after ShiftRows, from n rows below.
	multiple := func(c byte) value { return p.result(x, func(y byte) byte { return d.enter(times(c, d.after(y))) }) }
	term := func(v value, n int) value {
		return p.shuffle(v, func(i byte) byte { return d.shiftRows(below(i, n)) })
	}
	sum := p.load(key, 0)
	if d.inverse {
		for n, c := range invMixRow {
			sum = p.xor(sum, term(multiple(c), n))
		}
		return sum
	}
	// With D for a step down a column, MixColumns is (1 + D)(2 + D) + D^3.
	once, twice := multiple(1), multiple(2)
	half := p.xor(term(once, 1), term(twice, 0))
	return p.xor(sum, term(once, 3), half, p.shuffle(half, func(i byte) byte { return below(i, 1) }))
}

func (d direction) lastRound(p *program, state value) value {
	return p.xor(p.shuffle(p.result(p.invert(state), d.after), d.shiftRows), p.load(key, keySize))
}

// keepTables keeps those of the inner loop first.
func (d direction) keepTables(p *program) {
	p.keep(func() { d.lastRound(p, p.apply(d.enter, p.nibbles(d.round(p, p.newValue())))) })
}

// block runs the cipher on x.
func (d direction) block(p *program, x value) value {
	state := p.xor(p.apply(d.enter, p.nibbles(x)), p.load(key, 0))
	p.flush(state)
	p.add(rounds, -1)
	l := p.loop("round", state)
	p.add(key, keySize)
	state = d.round(p, state)
	p.endPass(l, state)
	p.countDown(rounds, 1, false, l.name)
	return d.lastRound(p, state)
}

// eachStride runs body on each size bytes of src, of which there is at least one. It
// hands on the values that each pass leaves for the next.
func (p *program) eachStride(size int, body func(carried []value) []value, carried ...value) []value {
	p.flush(carried...)
	p.param(dst, "dst_base")
	p.param(src, "src_base")
	p.param(remaining, "src_len")
	l := p.loop("blocks", carried...)
	p.param(key, "key")
	p.param(rounds, "rounds")
	carried = body(carried)
	p.endPass(l, carried...)
	p.add(src, size)
	p.add(dst, size)
	p.countDown(remaining, size, false, l.name)
	return carried
}

func (d direction) eachBlock(p *program) {
	d.keepTables(p)
	p.eachStride(blockSize, func([]value) []value {
		p.store(dst, 0, d.block(p, p.load(src, 0)))
		return nil
	})
}

// encryptChain is CBC encryption.
func encryptChain(p *program) {
	forward.keepTables(p)
	p.param(key, "iv")
	last := p.eachStride(blockSize, func(chain []value) []value {
		out := forward.block(p, p.xor(chain[0], p.load(src, 0)))
		p.store(dst, 0, out)
		return []value{out}
	}, p.load(key, 0))
	p.param(key, "iv")
	p.store(key, 0, last[0])
}

// subBytes applies the whole S-box to each byte of a block.
func subBytes(p *program) {
	p.param(dst, "block")
	x := p.invert(p.apply(split, p.nibbles(p.load(dst, 0))))
	p.store(dst, 0, p.xor(p.result(x, linear), p.repeated(sboxConstant)))
}
