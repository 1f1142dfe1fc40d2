//go:build !linux

package rewrite

// pageOut leaves it to the system to reclaim an embedded file's pages.
func pageOut([]byte) {}
