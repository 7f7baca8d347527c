import { describeExported } from '../support/exported-suite';

// TOOLWIRE_PYTHON names a Python that has the packages which the exported programs ask for.
describeExported('python');
