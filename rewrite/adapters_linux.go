package rewrite

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// pageOut takes an embedded file out of resident memory. The next read brings it back from the program's own file.
func pageOut(embedded []byte) {
	page := os.Getpagesize()
	skip := int(-uintptr(unsafe.Pointer(unsafe.SliceData(embedded))) % uintptr(page))
	if whole := (len(embedded) - skip) / page * page; whole > 0 {
		_ = unix.Madvise(unsafe.Slice(&embedded[skip], whole), unix.MADV_DONTNEED) // only a saving is at stake
	}
}
