#!/usr/bin/env python3
# mypy: disable-error-code="import"
"""Has OpenMM take two steps of a small box of water, with long-range forces by a Fourier transform."""
import openmm
from openmm import app

field = app.ForceField('spce.xml')
box = app.Modeller(app.Topology(), [])
box.addSolvent(field, model='spce', boxSize=openmm.Vec3(1.4, 1.4, 1.4))
system = field.createSystem(box.topology, nonbondedMethod=app.PME, nonbondedCutoff=0.65, rigidWater=True)
integrator = openmm.LangevinMiddleIntegrator(300, 1, 0.002)
integrator.setRandomNumberSeed(1)
context = openmm.Context(system, integrator, openmm.Platform.getPlatformByName('OpenCL'),
                         {'OpenCLPlatformIndex': '0', 'DeviceIndex': '0'})
context.setPositions(box.positions)
integrator.step(2)
print(context.getState(getEnergy=True).getPotentialEnergy())
