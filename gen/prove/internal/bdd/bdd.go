// Package bdd decides whether two terms are equal, with a binary decision diagram for each bit.
// It suits counters, masks and selections, and not products or the rounds of a cipher.
package bdd

import "errors"

// A Node is a function of bits. Equal functions are the same Node.
type Node int32

const (
	False Node = iota
	True
)

// A decision is one of two nodes, by a variable. Those of higher rank are nearer the root.
type decision struct {
	rank       int64
	unset, set Node
}

type diagrams struct {
	nodes     []decision
	unique    map[decision]Node
	done      *[1 << 15][4]Node // some recent choices, each followed by its result
	variables int64
	work      int // on the present question
}

const maxWork = 4 << 20

var errTooLarge = errors.New("bdd: too large")

func (d *diagrams) node(n decision) Node {
	if n.unset == n.set {
		return n.set
	}
	id, ok := d.unique[n]
	if !ok {
		id, d.nodes = Node(len(d.nodes)), append(d.nodes, n)
		d.unique[n] = id
	}
	return id
}

// variable returns a new one. Bits of like significance should be near each other, and higher ones above.
func (d *diagrams) variable(significance int) Node {
	d.variables++
	return d.node(decision{int64(significance+1)<<32 | d.variables, False, True})
}

// choose is g where f is true, and h elsewhere.
func (d *diagrams) choose(f, g, h Node) Node {
	switch {
	case f == True || g == h:
		return g
	case f == False:
		return h
	case g == True && h == False:
		return f
	}
	key := [3]Node{f, g, h}
	recent := &d.done[(uint64(f)<<42^uint64(g)<<21^uint64(h))*0x9e3779b97f4a7c15>>49]
	if [3]Node(recent[:]) == key {
		return recent[3]
	}
	if d.work++; d.work > maxWork {
		panic(errTooLarge)
	}
	rank := max(d.nodes[f].rank, d.nodes[g].rank, d.nodes[h].rank)
	unset, set := key, key
	for i, n := range key {
		if d.nodes[n].rank == rank {
			unset[i], set[i] = d.nodes[n].unset, d.nodes[n].set
		}
	}
	n := d.node(decision{rank, d.choose(unset[0], unset[1], unset[2]), d.choose(set[0], set[1], set[2])})
	*recent = [4]Node{f, g, h, n}
	return n
}

func (d *diagrams) not(f Node) Node    { return d.choose(f, False, True) }
func (d *diagrams) and(f, g Node) Node { return d.choose(f, g, False) }
func (d *diagrams) or(f, g Node) Node  { return d.choose(f, True, g) }
func (d *diagrams) xor(f, g Node) Node { return d.choose(f, d.not(g), g) }

func each(x, y []Node, f func(a, b Node) Node) []Node {
	out := make([]Node, len(x))
	for i := range x {
		out[i] = f(x[i], y[i])
	}
	return out
}

// add returns x + y + carry, and then the carry out.
func (d *diagrams) add(x, y []Node, carry Node) []Node {
	out := each(x, y, func(a, b Node) (sum Node) {
		differ := d.xor(a, b)
		sum, carry = d.xor(differ, carry), d.choose(differ, carry, a)
		return sum
	})
	return append(out, carry)
}

// subtract returns x - y - borrow, and then the borrow out.
func (d *diagrams) subtract(x, y []Node, borrow Node) []Node {
	out := d.add(x, each(y, y, func(b, _ Node) Node { return d.not(b) }), d.not(borrow))
	out[len(x)] = d.not(out[len(x)])
	return out
}
