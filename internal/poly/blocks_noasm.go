//go:build (!amd64 && !arm64) || purego

package poly

func blocks(s *State, m []byte) { blocksReference(s, m, 1) }
