package main

// convertKey turns the round keys w of FIPS 197 into those of both ciphers, in the order
// of their use.
func (d direction) convertKey(p *program) {
	p.param(key, "key")
	p.param(src, "w")
	p.param(rounds, "rounds")
	step := blockSize
	if d.inverse {
		p.addBlocks(src, rounds)
		step = -step
	}
	p.add(rounds, -1)
	convert := func(first, last bool) {
		k := p.load(src, 0)
		if d.inverse && !first && !last {
			k = p.invMixColumns(k)
		}
		if d.inverse && !last || !d.inverse && !first {
			k = p.xor(k, p.repeated(sboxConstant))
		}
		if last {
			p.store(key, 0, k)
		} else {
			p.store(key, 0, p.apply(d.enter, p.nibbles(k)))
		}
		// Every lane of a plane has the same bit of the key.
		halves := p.nibbles(p.shuffle(k, transposed))
		for i := range 8 {
			half := [2]value{halves.low, halves.high}[i/4]
			p.store(key, planeAt(i), p.lookUp(func(n byte) byte { return -(n >> (i % 4) & 1) }, half))
		}
	}
	advance := func() {
		p.add(key, keySize)
		p.add(src, step)
	}
	p.keep(func() { convert(false, false) })
	convert(true, false)
	l := p.loop("round")
	advance()
	convert(false, false)
	p.endPass(l)
	p.countDown(rounds, 1, false, l.name)
	advance()
	convert(false, true)
}

func (p *program) invMixColumns(x value) value {
	halves := p.nibbles(x)
	var terms []value
	for n, c := range invMixRow {
		term := p.apply(func(x byte) byte { return times(c, x) }, halves)
		if n > 0 {
			term = p.shuffle(term, func(i byte) byte { return below(i, n) })
		}
		terms = append(terms, term)
	}
	return p.xor(terms[0], terms[1:]...)
}
