import { attribute, blank, call, expr, tuple } from '../../../formats/hcl/tree.ts';
import { hasIgnition, platformDefaults } from '../../../schemas/runs-on.ts';
import { downloader, downloadImage } from '../images.ts';
import { assignments, script } from '../script.ts';
import { type CloudWriter, codeFor, fixed, hostNames, nested, signsOf } from './cloud.ts';

/** These offers have no terms to accept, and so need no `plan`. */
const offers = {
  flatcar: { publisher: 'kinvolk', offer: 'flatcar-container-linux-corevm-amd64', sku: 'stable-gen2' },
  ubuntu: { publisher: 'Canonical', offer: 'ubuntu-24_04-lts', sku: 'server' },
  debian: { publisher: 'Debian', offer: 'debian-13', sku: '13-gen2' },
};

const uploadedImage = 'fedora-coreos';

export const azure: CloudWriter<'azure'> = {
  provider: {
    name: 'azurerm',
    source: 'hashicorp/azurerm',
    version: '~> 4.0',
    settings: [nested('features')],
  },
  machineType: 'azurerm_linux_virtual_machine',
  names: hostNames,
  imageSigns: signsOf({ ...offers, fcos: { offer: `"${uploadedImage}"` } }, 'offer'),
  blocks(machines, settings) {
    const code = codeFor('azure', machines, settings);
    const { system, name, label, machineName } = machines;
    const username = hasIgnition(system) ? 'core' : system;
    const isUploaded = system === 'fcos';
    const resource_group_name = code.ref('azurerm_resource_group', 'name');
    const location = code.ref('azurerm_resource_group', 'location');
    const place = { resource_group_name, location };
    const subnet_id = code.ref('azurerm_subnet', 'id');
    const keyHelp = `The public SSH key of the user ${username}. Azure creates no VM without one.`;
    return [
      code.labelled('variable', [`${label}_ssh_key`], fixed({ description: keyHelp, type: expr('string') })),
      code.shared('azurerm_resource_group', [attribute('name', name), code.setting('location', 'location')]),
      isUploaded &&
        code.data(
          'azurerm_image',
          fixed({ name: uploadedImage, resource_group_name: { parts: ['images-', location] } }),
        ),
      code.shared(
        'azurerm_virtual_network',
        fixed({ name, ...place, address_space: tuple(['10.0.0.0/16']) }),
      ),
      code.shared(
        'azurerm_subnet',
        fixed({
          name,
          resource_group_name,
          virtual_network_name: code.ref('azurerm_virtual_network', 'name'),
          address_prefixes: tuple(['10.0.0.0/24']),
        }),
      ),
      code.shared('azurerm_network_security_group', [
        ...fixed({ name, ...place }),
        blank,
        nested(
          'security_rule',
          ...fixed({
            name: 'inbound',
            priority: 100,
            direction: 'Inbound',
            access: 'Allow',
            protocol: 'Tcp',
          }),
          code.sources('source_address_prefixes'),
          ...fixed({ source_port_range: '*', destination_address_prefix: '*' }),
          code.ports('destination_port_ranges'),
        ),
      ]),
      code.shared(
        'azurerm_subnet_network_security_group_association',
        fixed({ subnet_id, network_security_group_id: code.ref('azurerm_network_security_group', 'id') }),
      ),
      code.perMachine(
        'azurerm_public_ip',
        fixed({ name: machineName, ...place, allocation_method: 'Static' }),
      ),
      code.perMachine('azurerm_network_interface', [
        ...fixed({ name: machineName, ...place }),
        blank,
        nested(
          'ip_configuration',
          ...fixed({
            name: 'primary',
            subnet_id,
            private_ip_address_allocation: 'Dynamic',
            public_ip_address_id: code.ownRef('azurerm_public_ip', 'id'),
          }),
        ),
      ]),
      code.perMachine('azurerm_linux_virtual_machine', [
        ...fixed({ name: machineName, ...place }),
        code.setting('size', 'size'),
        ...fixed({
          network_interface_ids: tuple([code.ownRef('azurerm_network_interface', 'id')]),
          source_image_id: isUploaded ? code.ref('data.azurerm_image', 'id') : undefined,
          admin_username: username,
          custom_data: call('base64encode', machines.userData),
        }),
        blank,
        nested('admin_ssh_key', ...fixed({ username, public_key: expr(`var.${label}_ssh_key`) })),
        blank,
        nested('os_disk', ...fixed({ caching: 'ReadWrite', storage_account_type: 'StandardSSD_LRS' })),
        blank,
        !isUploaded && nested('source_image_reference', ...fixed({ ...offers[system], version: 'latest' })),
      ]),
      code.addresses('azurerm_public_ip', 'ip_address'),
    ];
  },
  imageScript({ system, prefix }, { location = platformDefaults.azure.location }) {
    if (system !== 'fcos') return undefined;
    return script(
      `${prefix}prepare-image.sh`,
      `Azure has no Fedora CoreOS image. This uploads one with the Azure CLI, for Terraform to find.
Run it once for each region. It takes a new storage account's name, and then optionally the region.`,
      `account=\${1:?Name a storage account to create: 3 to 24 lower-case letters and digits.}
${assignments({ location: typeof location === 'string' ? location.toLowerCase().replaceAll(' ', '') : '' })}
location=\${2:-$location}
group=images-\${location:?Name the region too.}`,
      downloader(system),
      downloadImage('azure.vhd', '--platform azure --format vhd.xz --decompress'),
      `az group create --name "$group" --location "$location"
az storage account create --name "$account" --resource-group "$group"
AZURE_STORAGE_CONNECTION_STRING=$(az storage account show-connection-string \\
  --name "$account" --resource-group "$group" --query connectionString --output tsv)
export AZURE_STORAGE_CONNECTION_STRING
az storage container create --name images
az storage blob upload --container-name images --name image.vhd --file "$image"
az image create --name ${uploadedImage} --resource-group "$group" --location "$location" --os-type Linux \\
  --source "https://$account.blob.core.windows.net/images/image.vhd"
az storage blob delete --container-name images --name image.vhd`,
    );
  },
};
