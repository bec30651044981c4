export { Boxes as icon } from 'lucide-react';
