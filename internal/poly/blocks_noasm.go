//go:build (!386 && !amd64 && !arm && !arm64) || purego

package poly

func blocks(s *State, m []byte) { blocksReference(s, m, 1) }
