//go:build !amd64 || purego

package hc

func (s *state) setUp()  { s.setUpReference() }
func (s *state) refill() { s.refillReference() }
