#!/usr/bin/python3
# mypy: disable-error-code="import"
"""Has OpenCV launch kernels of many kinds on a small picture: conversions, filters, warps and detectors."""
import cv2
import numpy

chance = numpy.random.RandomState(5)
colour = cv2.UMat(cv2.resize(chance.randint(0, 256, (21, 28, 3), numpy.uint8), (168, 126),
                             interpolation=cv2.INTER_LANCZOS4))
grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
real = cv2.multiply(grey, 1 / 255, dtype=cv2.CV_32F)
for space in cv2.COLOR_RGB2HLS, cv2.COLOR_RGB2Luv, cv2.COLOR_RGB2YCrCb:
    cv2.cvtColor(colour, space)
cv2.resize(colour, (97, 71), interpolation=cv2.INTER_AREA)
cv2.resize(real, (211, 150), interpolation=cv2.INTER_LINEAR)
cv2.warpPerspective(colour, numpy.array([[1.1, 0.2, -9], [-0.1, 0.9, 7], [4e-4, 2e-4, 1]]), (168, 126))
cv2.pyrUp(cv2.pyrDown(colour))
cv2.medianBlur(grey, 5)
cv2.bilateralFilter(grey, 7, 25, 4)
cv2.boxFilter(real, -1, (5, 5))
cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, numpy.ones((3, 3), numpy.uint8))
cv2.createCLAHE(2.0, (4, 3)).apply(grey)
cv2.integral(grey)
across, down = cv2.Sobel(real, -1, 1, 0), cv2.Sobel(real, -1, 0, 1)
size, angle = cv2.cartToPolar(across, down)
cv2.polarToCart(size, angle)
cv2.log(cv2.add(cv2.pow(size, 1.7), 1.0))
cv2.exp(across)
cv2.idft(cv2.dft(real, flags=cv2.DFT_COMPLEX_OUTPUT))
cv2.gemm(real, real, 0.5, None, 0, flags=cv2.GEMM_2_T)
cv2.sumElems(real)
cv2.minMaxLoc(real)
cv2.matchTemplate(real, cv2.UMat(real, (30, 42), (50, 64)), cv2.TM_CCOEFF_NORMED)
cv2.HoughLines(cv2.Canny(grey, 60, 140), 1, numpy.pi / 90, 40)
cv2.FastFeatureDetector_create(12).detect(grey)
cv2.goodFeaturesToTrack(grey, 30, 0.02, 4)
cv2.ocl.finish()
